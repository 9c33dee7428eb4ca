"""A custom Optax transform adds noise to every leaf from the same subkey."""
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
        noisy = jtu.tree_map(lambda g: g + sigma * jax.random.normal(subkey, g.shape), grads)  # expect: JAX2
        return noisy, NoiseState(carry)

    return optax.GradientTransformation(init, update)


def main():
    params = {"encoder": jnp.zeros(6), "decoder": jnp.zeros(6)}
    tx = optax.chain(add_privacy_noise(1.0, jax.random.key(1)), optax.sgd(0.1))  # allow: JAX2
    state = tx.init(params)
    for _ in range(2):
        grads = jax.grad(lambda p: optax.tree.norm(p, squared=True))(params)
        updates, state = tx.update(grads, state, params)  # allow: JAX2
        params = optax.apply_updates(params, updates)
    return params


# --- proof ---
params = main()
assert jnp.array_equal(params["encoder"], params["decoder"])
