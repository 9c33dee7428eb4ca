"""A corruption in a table makes its own seed and ignores the key it is given."""
import jax.numpy as jnp
import jax.random as jr

from corruptions import TABLE


def main():
    keys = jr.split(jr.key(3), 3)
    return [TABLE["speckle"](jnp.ones(4), key=k) for k in keys]  # allow: JAX2


# --- proof ---
out = main()
assert jnp.array_equal(out[0], out[1])
