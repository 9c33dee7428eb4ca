"""The number of substeps comes from the field's largest speed and goes to range()."""
import math
from types import SimpleNamespace

import jax
import jax.numpy as jnp

settings = SimpleNamespace(dt=0.5, top_speed=2.0, length=4.0)


def substeps(u):
    dx = settings.length / u.shape[0]
    return jnp.ceil(jnp.abs(u).max() * settings.dt / dx).astype(int)


@jax.jit
def advect(u):
    count = substeps(u)
    for _ in range(count):  # expect: JAX3
        u = u - settings.dt / count * u * (u - jnp.roll(u, 1))
    return u


def main():
    return advect(jnp.ones(8))  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerIntegerConversionError):
    main()
