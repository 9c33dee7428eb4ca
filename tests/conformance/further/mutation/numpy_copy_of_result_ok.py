"""np.array copies a device result, and the copy is writable."""
import jax
import jax.numpy as jnp
import numpy as np


@jax.jit
def affinities(x):
    return jnp.exp(-jnp.abs(x[:, None] - x))


def main():
    matrix = affinities(jnp.zeros(3))
    matrix = np.array(matrix)
    np.fill_diagonal(matrix, 0)
    matrix[0, 1:] *= 2
    matrix.sort(axis=1)
    return matrix


# --- proof ---
assert main().tolist() == [[0, 2, 2], [0, 1, 1], [0, 1, 1]]
