"""A scan body pulls the day's rainfall from a generator, so each day gets the first value."""
import itertools

import jax.numpy as jnp
from jax import lax


def rainfall(pattern):
    yield from itertools.cycle(pattern)


def reservoir(level, days, pattern):
    weather = rainfall(pattern)

    def day(level, _):
        rain = next(weather)  # expect: JAX1
        level = 0.5 * level + rain
        return level, level

    return lax.scan(day, level, None, length=days)[1]  # allow: JAX1


def main():
    return reservoir(jnp.zeros(()), 3, [8.0, 0.0, 2.0])  # allow: JAX1


# --- proof ---
assert main().tolist() == [8.0, 12.0, 14.0]
