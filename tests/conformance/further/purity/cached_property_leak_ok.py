"""The cached property is computed at compile time."""
import functools

import jax
import jax.numpy as jnp


class Spectrum:
    def __init__(self, n):
        self.n = n

    @functools.cached_property
    def window(self):
        with jax.ensure_compile_time_eval():
            return jnp.hanning(self.n)

    def power(self, x):
        return jnp.abs(jnp.fft.rfft(x * self.window))


def main():
    spectrum = Spectrum(8)
    fast = jax.jit(spectrum.power)(jnp.ones(8))
    return fast, spectrum.power(jnp.ones(8))


# --- proof ---
out = main()
assert jnp.allclose(*out, atol=1e-5)
