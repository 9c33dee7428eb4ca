"""A class with static self defines both __eq__ and __hash__."""
from functools import partial

import jax
import jax.numpy as jnp


class Grid:
    def __init__(self, cells, length):
        self.cells, self.length = cells, length

    def __eq__(self, other):
        return (self.cells, self.length) == (other.cells, other.length)

    def __hash__(self):
        return hash((self.cells, self.length))

    @partial(jax.jit, static_argnums=0)
    def integrate(self, values):
        return values.sum() * self.length / self.cells


def main():
    grid = Grid(4, 2.0)
    return grid.integrate(jnp.ones(4))


# --- proof ---
assert main() == 2.0
