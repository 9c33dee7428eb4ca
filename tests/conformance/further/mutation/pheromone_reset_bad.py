"""An inherited method clears a JAX array with NumPy's fill()."""
import jax.numpy as jnp


class Grid:
    def clear(self):
        self.cells.fill(0.0)  # expect: JAX4


class Pheromones(Grid):
    def __init__(self, side):
        self.cells = jnp.ones((side, side))

    def total(self):
        return jnp.sum(self.cells)


def main():
    trail = Pheromones(4)
    trail.clear()  # allow: JAX4
    return trail.total()


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="fill"):
    main()
