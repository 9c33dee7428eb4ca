import jax.numpy as jnp


def entropy(p):
    present = p > 0
    return -jnp.sum(jnp.where(present, p * jnp.log(jnp.where(present, p, 1.0)), 0.0))
