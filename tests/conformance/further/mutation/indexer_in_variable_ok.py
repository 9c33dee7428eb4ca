"""The dropped result is that of a Ref update, which acts in place."""
import jax
import jax.numpy as jnp


def deposit(cells, mass):
    grid = jnp.zeros(4)
    grid = jax.new_ref(grid)
    for cell in cells:
        jax.ref.addupdate(grid, cell, mass)
    return grid[...]


# --- proof ---
assert not (deposit([0, 2], 1.0).sum() == 0)
