"""Each piece of a split array is sorted as if in place."""
import jax.numpy as jnp


def medians(x):
    pieces = jnp.split(x, 2)
    for piece in pieces:
        piece.sort()  # expect: JAX4
    return [piece[1] for piece in pieces]


# --- proof ---
assert medians(jnp.array([3.0, 1.0, 2.0, 6.0, 4.0, 5.0])) == [1, 4]
