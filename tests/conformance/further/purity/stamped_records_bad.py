"""A decorator below jit reads the clock, so each reading has the time of the trace."""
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
        elapsed = (now() - STARTED) / 1e9  # expect: JAX1
        return Reading(value, elapsed)  # allow: JAX1

    return wrapper


@jax.jit  # allow: JAX1
@stamped  # allow: JAX1
def kinetic_energy(velocity, mass=1.0):  # allow: JAX1
    return 0.5 * mass * jnp.sum(velocity**2)


def main():
    return [kinetic_energy(jnp.ones(3) * speed) for speed in (1.0, 2.0, 3.0)]  # allow: JAX1


# --- proof ---
times = {float(reading.elapsed) for reading in main()}
assert len(times) == 1
