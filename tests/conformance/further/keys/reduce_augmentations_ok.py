"""Only one of the augmentations spends the key."""
import functools

import jax.numpy as jnp
import jax.random as jr


def jitter(x, key):
    return x + jr.normal(key, x.shape)


def gain(x, key):
    return x * jnp.exp(0.5)


PIPELINE = (jitter, gain)


def augment(key, x):
    return functools.reduce(lambda image, op: op(image, key), PIPELINE, x)


# --- proof ---
z = jr.normal(jr.key(0), (6,))
assert not (jnp.allclose(augment(jr.key(0), jnp.zeros(6)), z * jnp.exp(z)))
