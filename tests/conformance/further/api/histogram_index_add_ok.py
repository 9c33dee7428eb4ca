"""jax.ops.segment_sum outlived its neighbours."""
import jax.numpy as jnp
from jax import ops


def deposit(cells, masses, size):
    return ops.segment_sum(masses, cells, size)


def main():
    return deposit(jnp.array([0, 0, 1]), jnp.ones(3), 2)


# --- proof ---
assert main().tolist() == [2.0, 1.0]
