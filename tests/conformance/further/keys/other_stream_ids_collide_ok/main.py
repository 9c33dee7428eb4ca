"""Two streams have the same number under different parents."""
import jax.random as jr

import stream_ids


def masks(key, n):
    model_key, data_key = jr.split(key)
    drop_key = jr.fold_in(model_key, stream_ids.DROPOUT)
    mask_key = jr.fold_in(data_key, stream_ids.MASKING)
    drop = jr.bernoulli(drop_key, 0.5, (n,))
    mask = jr.bernoulli(mask_key, 0.5, (n,))
    return drop, mask


# --- proof ---
import jax.numpy as jnp

assert not (jnp.array_equal(*masks(jr.key(0), 64)))
