"""The NumPy draw sits next to the step, in the scan's argument list, and runs on the host."""
import functools
from typing import NamedTuple

import jax.numpy as jnp
import numpy.random as npr
from jax.lax import scan


class Bath(NamedTuple):
    kT: float = 1.0
    dt: float = 0.01


def thermal_kick(bath, shape):
    return jnp.sqrt(2 * bath.kT * bath.dt) * npr.randn(*shape)


def brownian_step(bath, x, kick):
    force = 4 * x * (1 - x**2)
    return x + bath.dt * force + kick, kick


def simulate(x0, steps, bath=Bath()):
    step = functools.partial(brownian_step, bath)
    return scan(step, x0, thermal_kick(bath, (steps, *x0.shape)))


# --- proof ---
_, kicks = simulate(jnp.zeros(2), 6)
assert len(set(kicks[:, 0].tolist())) == 6
