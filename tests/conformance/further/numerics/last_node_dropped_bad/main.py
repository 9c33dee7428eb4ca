"""The right boundary is written one past the end of the grid, and the write is dropped."""
import jax.numpy as jnp

from mesh import CELLS, nodes


def with_boundaries(left, right):
    temperature = jnp.zeros_like(nodes())
    return temperature.at[0].set(left).at[CELLS].set(right)  # expect: JAX7


def main():
    return with_boundaries(1.0, 5.0)


# --- proof ---
assert main().max() == 1.0
