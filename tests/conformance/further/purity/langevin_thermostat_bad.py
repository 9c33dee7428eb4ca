"""Thermal noise comes from numpy.random inside a scanned step, so each step gets the same kick."""
import functools
from typing import NamedTuple

import jax.numpy as jnp
import numpy.random as npr
from jax.lax import scan


class Bath(NamedTuple):
    kT: float = 1.0
    dt: float = 0.01


def thermal_kick(bath, shape):
    return jnp.sqrt(2 * bath.kT * bath.dt) * npr.randn(*shape)  # expect: JAX1


def brownian_step(bath, x, _):
    kick = thermal_kick(bath, x.shape)  # allow: JAX1
    force = 4 * x * (1 - x**2)
    return x + bath.dt * force + kick, kick


def simulate(x0, steps, bath=Bath()):
    step = functools.partial(brownian_step, bath)  # allow: JAX1
    return scan(step, x0, jnp.arange(steps))  # allow: JAX1


# --- proof ---
_, kicks = simulate(jnp.zeros(2), 6)
assert len(set(kicks[:, 0].tolist())) == 1
