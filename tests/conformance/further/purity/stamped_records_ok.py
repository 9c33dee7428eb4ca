"""The record is stamped on the host, by a wrapper around the jitted step."""
import functools
from time import monotonic_ns as now
from typing import NamedTuple

import jax
import jax.numpy as jnp

STARTED = now()


class Reading(NamedTuple):
    energy: jax.Array
    elapsed: float


def stamped(measure):
    @functools.wraps(measure)
    def wrapper(*args, **kwargs):
        value = measure(*args, **kwargs)
        elapsed = (now() - STARTED) / 1e9
        return Reading(value, elapsed)

    return wrapper


@stamped
@jax.jit
def kinetic_energy(velocity, mass=1.0):
    return 0.5 * mass * jnp.sum(velocity**2)


def main():
    return [kinetic_energy(jnp.ones(3) * speed) for speed in (1.0, 2.0, 3.0)]


# --- proof ---
times = {float(reading.elapsed) for reading in main()}
assert len(times) == 3
