"""tree.map walks a tree of keys beside the gradients."""
from typing import NamedTuple

import jax
import jax.numpy as jnp
import optax
from jax import tree_util as jtu


class NoiseState(NamedTuple):
    key: jax.Array


def add_privacy_noise(sigma, key):
    def init(params):
        return NoiseState(key)

    def update(grads, state, params=None):
        carry, subkey = jax.random.split(state.key)
        layout = jtu.tree_structure(grads)
        keys = jtu.tree_unflatten(layout, list(jax.random.split(subkey, layout.num_leaves)))
        noisy = jtu.tree_map(lambda g, k: g + sigma * jax.random.normal(k, g.shape), grads, keys)
        return noisy, NoiseState(carry)

    return optax.GradientTransformation(init, update)


def main():
    params = {"encoder": jnp.zeros(6), "decoder": jnp.zeros(6)}
    tx = optax.chain(add_privacy_noise(1.0, jax.random.key(1)), optax.sgd(0.1))
    state = tx.init(params)
    for _ in range(2):
        grads = jax.grad(lambda p: optax.tree.norm(p, squared=True))(params)
        updates, state = tx.update(grads, state, params)
        params = optax.apply_updates(params, updates)
    return params


# --- proof ---
params = main()
assert not jnp.allclose(params["encoder"], params["decoder"])
