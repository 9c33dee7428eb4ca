"""jax.ops.index_add is gone, though jax.ops is not."""
import jax.numpy as jnp
from jax import ops


def deposit(cells, masses, size):
    return ops.index_add(jnp.zeros(size), cells, masses)  # expect: JAX9


def main():
    return deposit(jnp.array([0, 0, 1]), jnp.ones(3), 2)


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="index_add"):
    main()
