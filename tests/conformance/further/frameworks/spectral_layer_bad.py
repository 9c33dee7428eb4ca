"""jax.grad meets the integer mode count of an Equinox layer as a leaf."""
import jax
import jax.numpy as jnp
from equinox import Module, apply_updates


class SpectralFilter(Module):
    gains: jax.Array
    modes: int  # allow: JAX8

    def __init__(self, modes):
        self.gains = jnp.ones(modes)
        self.modes = modes

    def __call__(self, u):
        low = jnp.fft.rfft(u)[: self.modes]
        return jnp.fft.irfft(low * self.gains, n=u.shape[0])


def mse(layer, inputs, outputs):
    return jnp.mean((jax.vmap(layer)(inputs) - outputs) ** 2)


def fit(inputs, outputs, epochs=3):
    layer = SpectralFilter(modes=3)
    for _ in range(epochs):
        grads = jax.grad(mse)(layer, inputs, outputs)  # expect: JAX8|JAX7
        layer = apply_updates(layer, jax.tree.map(lambda g: -0.5 * g, grads))
    return layer


# --- proof ---
import pytest

with pytest.raises(TypeError, match="int"):
    fit(jnp.eye(8), 0.5 * jnp.eye(8))
