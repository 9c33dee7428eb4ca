import random

import jax.numpy as jnp


def standardise(x):
    return (x - x.mean()) / (x.std() + 1e-6)


def circular_shift(x, limit=8):
    return jnp.roll(x, random.randint(-limit, limit))  # expect: JAX1
