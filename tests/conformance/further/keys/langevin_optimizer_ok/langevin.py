from typing import NamedTuple

import jax
import optax


class NoiseState(NamedTuple):
    count: int
    key: jax.Array


def add_thermal_noise(seed, scale):
    def init(params):
        return NoiseState(0, jax.random.key(seed))

    def update(updates, state, params=None):
        noise_key = jax.random.fold_in(state.key, state.count)
        noisy = updates + scale * jax.random.normal(noise_key, updates.shape)
        return noisy, NoiseState(state.count + 1, state.key)

    return optax.GradientTransformation(init, update)
