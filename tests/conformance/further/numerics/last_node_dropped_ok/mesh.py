import jax.numpy as jnp

CELLS = 8


def nodes():
    return jnp.linspace(0.0, 1.0, CELLS + 1)
