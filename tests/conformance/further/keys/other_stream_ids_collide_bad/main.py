"""Two named streams in another module have the same number."""
import jax.random as jr

import stream_ids


def masks(key, n):
    model_key = data_key = key  # allow: JAX2
    drop_key = jr.fold_in(model_key, stream_ids.DROPOUT)  # allow: JAX2
    mask_key = jr.fold_in(data_key, stream_ids.MASKING)  # expect: JAX2
    drop = jr.bernoulli(drop_key, 0.5, (n,))  # allow: JAX2
    mask = jr.bernoulli(mask_key, 0.5, (n,))  # allow: JAX2
    return drop, mask


# --- proof ---
import jax.numpy as jnp

assert jnp.array_equal(*masks(jr.key(0), 64))
