from typing import NamedTuple

import jax
import jax.numpy as jnp
import optax


class NoiseState(NamedTuple):
    count: jax.Array
    key: jax.Array


def langevin(key, scale):
    def init(params):
        return NoiseState(jnp.zeros((), jnp.int32), key)

    def update(updates, state, params=None):
        now = state.key  # allow: JAX2
        noise = optax.tree_utils.tree_random_like(now, updates)  # allow: JAX2
        updates = jax.tree.map(lambda g, z: g + scale * z, updates, noise)
        return updates, state._replace(count=state.count + 1)  # expect: JAX2
    return optax.GradientTransformation(init, update)
