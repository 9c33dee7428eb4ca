"""A reduce over augmentations passes each the same key."""
import functools

import jax.numpy as jnp
import jax.random as jr


def jitter(x, key):
    return x + jr.normal(key, x.shape)  # allow: JAX2


def gain(x, key):
    return x * jnp.exp(jr.normal(key, x.shape))  # allow: JAX2


PIPELINE = (jitter, gain)


def augment(key, x):
    return functools.reduce(lambda image, op: op(image, key), PIPELINE, x)  # expect: JAX2


# --- proof ---
z = jr.normal(jr.key(0), (6,))
assert jnp.allclose(augment(jr.key(0), jnp.zeros(6)), z * jnp.exp(z))
