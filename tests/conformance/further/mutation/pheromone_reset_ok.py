"""The array that fill() clears is a NumPy staging buffer."""
import jax.numpy as jnp
import numpy as np


class Grid:
    def clear(self):
        self.cells.fill(0.0)


class Pheromones(Grid):
    def __init__(self, side):
        self.cells = np.ones((side, side), np.float32)

    def total(self):
        return jnp.sum(self.cells)


def main():
    trail = Pheromones(4)
    trail.clear()
    return trail.total()


# --- proof ---
assert main() == 0
