"""The body calls next() on an iterator that it makes itself, over two fixed rates."""
import itertools

import jax.numpy as jnp
from jax import lax


def rainfall(pattern):
    yield from itertools.cycle(pattern)


def reservoir(level, days, pattern):
    weather = rainfall(pattern)

    def day(level, rain):
        rates = iter((0.5, 1.0))
        level = next(rates) * level + next(rates) * rain
        return level, level

    return lax.scan(day, level, jnp.array([next(weather) for _ in range(days)]))[1]


def main():
    return reservoir(jnp.zeros(()), 3, [8.0, 0.0, 2.0])


# --- proof ---
assert main().tolist() == [8.0, 4.0, 4.0]
