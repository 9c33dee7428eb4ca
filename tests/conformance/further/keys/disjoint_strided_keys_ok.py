"""Even and odd slices of one split, and successive pops, never overlap."""
import jax
import jax.random as jr


def sample_pairs(key, count):
    keys = jr.split(key, 2 * count)
    radius = jax.vmap(jr.exponential)(keys[0::2])
    angle = jax.vmap(jr.exponential)(keys[1::2])
    return radius, angle


def sample_scene(key):
    pool = list(jr.split(key, 2))
    return sample_pairs(pool.pop(), 2), sample_pairs(pool.pop(), 2)


# --- proof ---
import numpy as np
assert np.unique(sample_scene(jr.key(0))).size == 8
