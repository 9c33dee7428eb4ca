"""A legacy key is tiled, not split, over the environments."""
import jax
import jax.numpy as jnp
import jax.random as jr


def reset(key):
    return jr.uniform(key, (2,), minval=-1.0)  # allow: JAX2


def reset_all(key, n):
    keys = jnp.tile(key[None], (n, 1))  # allow: JAX2
    return jax.vmap(reset)(keys)  # expect: JAX2


def main():
    return reset_all(jr.PRNGKey(0), 4)  # allow: JAX2


# --- proof ---
out = main()
assert jnp.array_equal(out[0], out[1])
