import jax.numpy as jnp


def entropy(p):
    present = p > 0
    return -jnp.sum(jnp.where(present, p * jnp.log(p), 0.0))  # expect: JAX7
