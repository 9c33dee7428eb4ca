"""A helper sets boundary rows by item assignment, and is given a JAX array."""
import jax.numpy as jnp
import numpy as np


def clamp_edge(field, value):
    field[0, :] = value  # expect: JAX4
    return field


def initial_plate(n):
    axis = np.linspace(0.0, 1.0, n)
    plate = np.outer(axis, axis) * jnp.hanning(n)
    return clamp_edge(plate, 100.0)  # allow: JAX4


def main():
    return initial_plate(5)  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
