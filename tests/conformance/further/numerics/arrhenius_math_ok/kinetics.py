import math

import jax.numpy as jnp


def rate(energy, temperature):
    return math.sqrt(temperature.item()) * jnp.exp(-energy / temperature.item())
