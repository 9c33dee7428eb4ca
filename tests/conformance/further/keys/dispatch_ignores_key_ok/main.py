"""The constant key is only the fallback for a missing key."""
import jax.numpy as jnp
import jax.random as jr

from corruptions import TABLE


def main():
    keys = jr.split(jr.key(3), 3)
    return [TABLE["speckle"](jnp.ones(4), key=k) for k in keys]


# --- proof ---
out = main()
assert not (jnp.array_equal(out[0], out[1]))
