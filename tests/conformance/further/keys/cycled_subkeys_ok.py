"""The cycle runs over gains, and each layer has a key of its own."""
import itertools

import jax.random as jr


def init_stack(key, width):
    keys = jr.split(key, 4)
    gains = itertools.cycle([1.0, 0.5])
    layers = []
    for gain, k in zip(gains, keys):
        layers.append(gain * jr.normal(k, (width, width)))
    return layers


# --- proof ---
import jax.numpy as jnp

layers = init_stack(jr.key(0), 3)
assert len(layers) == 4
assert not (jnp.array_equal(layers[0], layers[2]))
