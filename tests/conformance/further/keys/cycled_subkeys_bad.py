"""Two subkeys are cycled over four layers."""
import itertools

import jax.random as jr


def init_stack(key, width):
    keys = itertools.cycle(jr.split(key, 2))  # allow: JAX2
    gains = [1.0, 0.5, 1.0, 0.5]
    layers = []
    for gain, k in zip(gains, keys):  # allow: JAX2
        layers.append(gain * jr.normal(k, (width, width)))  # expect: JAX2
    return layers


# --- proof ---
import jax.numpy as jnp

layers = init_stack(jr.key(0), 3)
assert len(layers) == 4
assert jnp.array_equal(layers[0], layers[2])
