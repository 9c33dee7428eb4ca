"""A schedule object's NumPy table is indexed by the traced timestep."""
import jax
import jax.numpy as jnp

from schedules import Linear


def make_noiser(schedule):
    def add_noise(x, t, eps):
        signal = schedule.signal_at(t)  # allow: JAX3
        return jnp.sqrt(signal) * x + jnp.sqrt(1 - signal) * eps

    return jax.jit(add_noise)


def main():
    add_noise = make_noiser(Linear(steps=10))
    return add_noise(jnp.ones(3), 4, jnp.zeros(3))  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerArrayConversionError):
    main()
