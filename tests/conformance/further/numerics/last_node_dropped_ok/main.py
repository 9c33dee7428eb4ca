"""The grid has one more node than it has cells, so the same index is its last."""
import jax.numpy as jnp

from mesh import CELLS, nodes


def with_boundaries(left, right):
    temperature = jnp.zeros_like(nodes())
    return temperature.at[0].set(left).at[CELLS].set(right)


def main():
    return with_boundaries(1.0, 5.0)


# --- proof ---
assert main()[-1] == 5.0
