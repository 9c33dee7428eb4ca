import jax.numpy as jnp


def laplacian(n, xp=jnp):
    matrix = xp.eye(n, k=1) + xp.eye(n, k=-1) - 2 * xp.eye(n)
    matrix[0, -1] = matrix[-1, 0] = 1  # expect: JAX4
    return matrix
