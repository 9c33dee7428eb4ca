from typing import NamedTuple

import jax
import jax.numpy as jnp
import jax.random as jr
import optax


class NoiseState(NamedTuple):
    count: jax.Array
    key: jax.Array


def langevin(key, scale):
    def init(params):
        return NoiseState(jnp.zeros((), jnp.int32), key)

    def update(updates, state, params=None):
        now = jr.fold_in(state.key, state.count)
        noise = optax.tree_utils.tree_random_like(now, updates)
        updates = jax.tree.map(lambda g, z: g + scale * z, updates, noise)
        return updates, state._replace(count=state.count + 1)
    return optax.GradientTransformation(init, update)
