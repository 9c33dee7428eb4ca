"""The transforms' `random` is jax.random; the standard library's is used only on the host."""
import random

import jax
import jax.numpy as jnp

from transforms import circular_shift, standardise

PIPELINE = (standardise, circular_shift)


@jax.jit
def preprocess(waveform, key):
    for i, transform in enumerate(PIPELINE):
        waveform = transform(waveform, jax.random.fold_in(key, i))
    return waveform


def views(waveform, count):
    keys = jax.random.split(jax.random.key(random.randrange(2**31)), count)
    return jnp.stack([preprocess(waveform, key) for key in keys])


# --- proof ---
distinct = len(set(views(jnp.arange(32.0), 12)[:, 0].tolist()))
assert distinct > 1
