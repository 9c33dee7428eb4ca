import jax
import jax.numpy as jnp


def surprise(tokens, table):
    scores = jax.nn.log_softmax(table[tokens[:-1]])
    return -jnp.take_along_axis(scores, tokens[1:, None], axis=1).mean()
