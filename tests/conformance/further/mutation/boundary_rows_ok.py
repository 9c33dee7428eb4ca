"""The helper sets boundary rows by item assignment on a NumPy copy of the JAX array."""
import jax.numpy as jnp
import numpy as np


def clamp_edge(field, value):
    field[0, :] = value
    return field


def initial_plate(n):
    axis = np.linspace(0.0, 1.0, n)
    plate = np.outer(axis, axis) * jnp.hanning(n)
    return jnp.asarray(clamp_edge(np.array(plate), 100.0))


def main():
    return initial_plate(5)


# --- proof ---
assert (main()[0] == 100).all()
