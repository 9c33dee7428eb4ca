"""The integer and the activation are static fields, so plain jax.grad sees arrays only."""
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
from equinox import Module, apply_updates, field

hyper = partial(field, static=True)


class SpectralFilter(Module):
    gains: jax.Array
    modes: int = hyper()
    activation: Callable = hyper()

    def __init__(self, modes):
        self.gains = jnp.ones(modes)
        self.modes = modes
        self.activation = jax.nn.gelu

    def __call__(self, u):
        low = jnp.fft.rfft(u)[: self.modes]
        return self.activation(jnp.fft.irfft(low * self.gains, n=u.shape[0]))


def mse(layer, inputs, outputs):
    return jnp.mean((jax.vmap(layer)(inputs) - outputs) ** 2)


def fit(inputs, outputs, epochs=3):
    layer = SpectralFilter(modes=3)
    for _ in range(epochs):
        grads = jax.grad(mse)(layer, inputs, outputs)
        layer = apply_updates(layer, jax.tree.map(lambda g: -0.5 * g, grads))
    return layer


# --- proof ---
assert (fit(jnp.eye(8), 0.5 * jnp.eye(8)).gains != 1).any()
