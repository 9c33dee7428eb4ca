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
        next_key, noise_key = jax.random.split(state.key)  # allow: JAX2
        noisy = updates + scale * jax.random.normal(noise_key, updates.shape)  # allow: JAX2
        return noisy, NoiseState(state.count + 1, state.key)  # expect: JAX2

    return optax.GradientTransformation(init, update)
