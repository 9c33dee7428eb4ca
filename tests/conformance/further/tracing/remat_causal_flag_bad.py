"""A flag that is static for jit is traced again by jax.checkpoint."""
from functools import partial

import jax
import jax.numpy as jnp


def block(w, h, causal):
    scores = (h @ w) @ h.T
    if causal:  # expect: JAX3
        scores = jnp.where(jnp.tri(len(h), dtype=bool), scores, -1e9)
    return h + jax.nn.softmax(scores) @ h


@partial(jax.jit, static_argnames=("causal", "remat"))
def encoder(layers, h, causal=True, remat=False):
    layer_fn = jax.checkpoint(block) if remat else block  # allow: JAX3
    for w in layers:
        h = layer_fn(w, h, causal)  # allow: JAX3
    return h


def main():
    layers = [jnp.eye(2), 0.5 * jnp.eye(2)]
    return encoder(layers, jnp.ones((3, 2)), causal=True, remat=True)


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
