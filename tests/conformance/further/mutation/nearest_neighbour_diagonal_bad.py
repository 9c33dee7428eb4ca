"""jnp.fill_diagonal is called as in NumPy to hide each point from itself."""
import jax
import jax.numpy as jnp


@jax.jit
def nearest_neighbour(points):
    distances = jnp.sum((points[:, None] - points[None]) ** 2, axis=-1)
    jnp.fill_diagonal(distances, jnp.inf)  # expect: JAX4
    return distances.argmin(axis=1)


def main():
    return nearest_neighbour(jnp.array([[0.0], [1.0], [5.0]]))


# --- proof ---
import pytest

with pytest.raises((NotImplementedError, TypeError, ValueError), match="inplace"):
    main()
