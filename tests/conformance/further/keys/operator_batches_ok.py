"""The batch loop never splits; it takes keys from a generator that does."""
import itertools

import jax.numpy as jnp
import jax.random as jr


def key_stream(key):
    while True:
        key, sub = jr.split(key)
        yield sub


def heat_pairs(key, batch, modes=3, points=8, t=0.01):
    k = jnp.arange(1, modes + 1)
    basis = jnp.sin(jnp.pi * k[:, None] * jnp.linspace(0.0, 1.0, points))
    decay = jnp.exp(-((jnp.pi * k) ** 2) * t)
    stream = key_stream(key)
    while True:
        sub = next(stream)
        coeffs = jr.normal(sub, (batch, modes)) / k
        yield coeffs @ basis, (coeffs * decay) @ basis


def build_dataset(seed, batches, batch=2):
    inputs, targets = zip(*itertools.islice(heat_pairs(jr.key(seed), batch), batches))
    return jnp.stack(inputs), jnp.stack(targets)


# --- proof ---
inputs, _ = build_dataset(0, 3)
assert not jnp.array_equal(inputs[0], inputs[2])
