"""The number of substeps comes from the grid's size and the settings, so it is a Python int."""
import math
from types import SimpleNamespace

import jax
import jax.numpy as jnp

settings = SimpleNamespace(dt=0.5, top_speed=2.0, length=4.0)


def substeps(u):
    dx = settings.length / u.shape[0]
    return int(math.ceil(settings.top_speed * settings.dt / dx))


@jax.jit
def advect(u):
    count = substeps(u)
    for _ in range(count):
        u = u - settings.dt / count * u * (u - jnp.roll(u, 1))
    return u


def main():
    return advect(jnp.ones(8))


# --- proof ---
assert main().tolist() == [1.0] * 8
