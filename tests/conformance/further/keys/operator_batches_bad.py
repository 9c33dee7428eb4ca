"""The endless batch generator splits the same key on each pass and drops the new parent."""
import itertools

import jax.numpy as jnp
import jax.random as jr


def heat_pairs(key, batch, modes=3, points=8, t=0.01):
    k = jnp.arange(1, modes + 1)
    basis = jnp.sin(jnp.pi * k[:, None] * jnp.linspace(0.0, 1.0, points))
    decay = jnp.exp(-((jnp.pi * k) ** 2) * t)
    while True:  # allow: JAX2
        _, sub = jr.split(key)  # expect: JAX2
        coeffs = jr.normal(sub, (batch, modes)) / k  # allow: JAX2
        yield coeffs @ basis, (coeffs * decay) @ basis


def build_dataset(seed, batches, batch=2):
    inputs, targets = zip(*itertools.islice(heat_pairs(jr.key(seed), batch), batches))  # allow: JAX2
    return jnp.stack(inputs), jnp.stack(targets)


# --- proof ---
inputs, _ = build_dataset(0, 3)
assert jnp.array_equal(inputs[0], inputs[2])
