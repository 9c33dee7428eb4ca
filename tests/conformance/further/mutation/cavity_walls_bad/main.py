"""Boundary conditions ported from NumPy assign into a traced field."""
import jax
import jax.numpy as jnp

from boundaries import moving_lid


@jax.jit
def advance(u):
    neighbours = jnp.roll(u, 1, 0) + jnp.roll(u, -1, 0) + jnp.roll(u, 1, 1) + jnp.roll(u, -1, 1)
    field = 0.25 * neighbours
    moving_lid(field, 1.0)  # allow: JAX4
    return field[...]


def main():
    return advance(jnp.zeros((5, 5)))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
