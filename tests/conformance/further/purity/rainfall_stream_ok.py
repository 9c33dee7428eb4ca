"""The iterator that the scan body advances is made inside the body."""
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Basin(NamedTuple):
    soil: jax.Array
    river: jax.Array


def gauge():
    yield from (8.0, 0.0, 0.0, 2.0)


def simulate(readings, days):
    def day(basin, rain):
        rates = iter((0.5, 0.25))
        runoff, outflow = next(rates) * basin.soil, next(rates) * basin.river
        return Basin(basin.soil + rain - runoff, basin.river + runoff - outflow), rain

    start = Basin(jnp.zeros(()), jnp.zeros(()))
    return jax.lax.scan(day, start, jnp.array([next(readings) for _ in range(days)]))


def main():
    return simulate(gauge(), 4)


# --- proof ---
assert main()[1].tolist() == [8.0, 0.0, 0.0, 2.0]
