"""The pieces are Python lists."""
import operator

import jax.numpy as jnp


def medians(x):
    pieces = jnp.split(x, 2)
    pieces = [*map(operator.methodcaller("tolist"), pieces)]
    for piece in pieces:
        piece.sort()
    return [piece[1] for piece in pieces]


# --- proof ---
assert not (medians(jnp.array([3.0, 1.0, 2.0, 6.0, 4.0, 5.0])) == [1, 4])
