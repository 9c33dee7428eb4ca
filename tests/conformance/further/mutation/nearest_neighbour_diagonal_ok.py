"""The call passes inplace=False and keeps the result."""
import jax
import jax.numpy as jnp


@jax.jit
def nearest_neighbour(points):
    distances = jnp.sum((points[:, None] - points[None]) ** 2, axis=-1)
    distances = jnp.fill_diagonal(distances, jnp.inf, inplace=False)
    return distances.argmin(axis=1)


def main():
    return nearest_neighbour(jnp.array([[0.0], [1.0], [5.0]]))


# --- proof ---
assert main().tolist() == [1, 0, 1]
