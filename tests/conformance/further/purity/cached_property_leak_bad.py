"""A cached property is first computed under jit and keeps a tracer."""
import functools

import jax
import jax.numpy as jnp


class Spectrum:
    def __init__(self, n):
        self.n = n

    @functools.cached_property  # allow: JAX1
    def window(self):  # allow: JAX1
        return jnp.hanning(self.n)  # allow: JAX1

    def power(self, x):
        return jnp.abs(jnp.fft.rfft(x * self.window))  # expect: JAX1


def main():
    spectrum = Spectrum(8)
    fast = jax.jit(spectrum.power)(jnp.ones(8))  # allow: JAX1
    return fast, spectrum.power(jnp.ones(8))  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
