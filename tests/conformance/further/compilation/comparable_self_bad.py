"""A class defines __eq__ and so loses its hash, while self is static."""
from functools import partial

import jax
import jax.numpy as jnp


class Grid:
    def __init__(self, cells, length):
        self.cells, self.length = cells, length

    def __eq__(self, other):
        return (self.cells, self.length) == (other.cells, other.length)

    @partial(jax.jit, static_argnums=0)
    def integrate(self, values):  # allow: JAX6
        return values.sum() * self.length / self.cells


def main():
    grid = Grid(4, 2.0)
    return grid.integrate(jnp.ones(4))  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Non-hashable static"):
    main()
