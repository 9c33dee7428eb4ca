"""A key generator never advances its parent."""
import jax.random as jr

from streams import key_stream


def main():
    keys = key_stream(4)  # allow: JAX2
    u = jr.normal(next(keys), (4,))  # allow: JAX2
    v = jr.normal(next(keys), (4,))  # allow: JAX2
    return u, v


# --- proof ---
import jax.numpy as jnp

assert jnp.array_equal(*main())
