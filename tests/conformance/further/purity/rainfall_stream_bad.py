"""A scan body pulls rainfall from a generator, so every day gets the first reading."""
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Basin(NamedTuple):
    soil: jax.Array
    river: jax.Array


def gauge():
    yield from (8.0, 0.0, 0.0, 2.0)


def simulate(readings, days):
    def day(basin, _):
        rain = next(readings)  # expect: JAX1
        runoff, outflow = 0.5 * basin.soil, 0.25 * basin.river
        return Basin(basin.soil + rain - runoff, basin.river + runoff - outflow), rain

    start = Basin(jnp.zeros(()), jnp.zeros(()))
    return jax.lax.scan(day, start, None, length=days)  # allow: JAX1


def main():
    return simulate(gauge(), 4)


# --- proof ---
assert main()[1].tolist() == [8.0] * 4
