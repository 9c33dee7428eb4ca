"""A generator hands out a fresh key on each next()."""
import jax.random as jr


def key_stream(key):
    while True:
        key, fresh = jr.split(key)
        yield fresh


def main():
    keys = key_stream(jr.key(0))
    draw = lambda: jr.normal(next(keys), (2,))
    layers = [{"w": draw(), "b": draw()} for _ in range(2)]
    return layers, jr.normal(next(keys), (2,))


# --- proof ---
import jax
import numpy as np
assert np.unique(jax.tree.leaves(main())).size == 10
