"""Keyword arguments are mapped on axis 0 even when in_axes is None."""
import jax.numpy as jnp
from jax import random
from jax import vmap


def perturb(weights, *, key, sigma):
    return weights + sigma * random.normal(key, weights.shape)


def population(weights, key, size):
    spread = vmap(perturb, in_axes=None)
    return spread(weights, key=random.split(key, size), sigma=jnp.full(size, 0.1))


candidates = population(jnp.zeros(2), random.PRNGKey(0), 4)


# --- proof ---
assert candidates.shape == (4, 2) and len(set(candidates.ravel().tolist())) == 8
