import jax.numpy as jnp
from jax import lax


def leading_vector(matrix):
    def refine(state):
        vector = matrix.T @ matrix @ state[0]
        return vector / jnp.linalg.norm(vector), state[0]

    def moving(state):
        return jnp.abs(state[0] - state[1]).max() > 1e-4

    start = jnp.ones(matrix.shape[1])
    return lax.while_loop(moving, refine, (start, 0 * start))[0]  # allow: JAX7


def largest_singular_value(matrix):
    return jnp.linalg.norm(matrix @ leading_vector(matrix))  # allow: JAX7
