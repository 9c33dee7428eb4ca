import jax.numpy as jnp
from jax import random


def standardise(x, _key):
    return (x - x.mean()) / (x.std() + 1e-6)


def circular_shift(x, key, limit=8):
    return jnp.roll(x, random.randint(key, (), -limit, limit + 1))
