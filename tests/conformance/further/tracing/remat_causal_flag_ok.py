"""The flag is bound before jax.checkpoint sees the block."""
from functools import partial

import jax
import jax.numpy as jnp


def block(w, h, causal):
    scores = (h @ w) @ h.T
    if causal:
        scores = jnp.where(jnp.tri(len(h), dtype=bool), scores, -1e9)
    return h + jax.nn.softmax(scores) @ h


@partial(jax.jit, static_argnames=("causal", "remat"))
def encoder(layers, h, causal=True, remat=False):
    layer_fn = partial(block, causal=causal)
    if remat:
        layer_fn = jax.checkpoint(layer_fn)
    for w in layers:
        h = layer_fn(w, h)
    return h


def main():
    layers = [jnp.eye(2), 0.5 * jnp.eye(2)]
    return encoder(layers, jnp.ones((3, 2)), causal=True, remat=True)


# --- proof ---
assert jnp.allclose(main(), 4.0)
