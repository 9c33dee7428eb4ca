"""An update through a stored indexer is dropped."""
import jax.numpy as jnp


def deposit(cells, mass):
    grid = jnp.zeros(4)
    for cell in cells:
        slot = grid.at[cell]
        slot.add(mass)  # expect: JAX4
    return grid[...]


# --- proof ---
assert deposit([0, 2], 1.0).sum() == 0
