"""jax.grad runs over a module with an integer field."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Fourier(eqx.Module):
    amplitudes: jax.Array
    harmonics: int  # allow: JAX8|JAX7

    def __init__(self, harmonics):
        self.amplitudes = jnp.ones(harmonics)
        self.harmonics = harmonics

    def __call__(self, t):
        return self.amplitudes @ jnp.sin(t * jnp.arange(len(self.amplitudes))) / self.harmonics


def loss(model, t, y):
    return (model(t) - y) ** 2


def main():
    return jax.grad(loss)(Fourier(3), 0.5, 1.0)  # expect: JAX8|JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="real- or complex-valued inputs"):
    main()
