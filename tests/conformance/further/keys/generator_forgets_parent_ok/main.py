"""A key generator keeps its parent and folds in a counter."""
import jax.random as jr

from streams import key_stream


def main():
    keys = key_stream(4)
    u = jr.normal(next(keys), (4,))
    v = jr.normal(next(keys), (4,))
    return u, v


# --- proof ---
import jax.numpy as jnp

assert not (jnp.array_equal(*main()))
