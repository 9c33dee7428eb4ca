"""A module that inherits from Equinox through another file keeps its state on self."""
import jax
import jax.numpy as jnp

from cells import Cell


class Reservoir(Cell):
    activity: jax.Array

    def __init__(self, size):
        self.activity = jnp.zeros(size)

    def __call__(self, drive):
        self.activity = self.leak(self.activity, drive)  # expect: JAX8
        return self.activity[...]


def main():
    return Reservoir(2)(jnp.zeros(2))  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="activity"):
    main()
