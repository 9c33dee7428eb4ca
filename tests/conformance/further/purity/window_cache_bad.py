"""A window cached on first use is a tracer, and the second compiled function meets it."""
import jax
import jax.numpy as jnp

_windows = {}


def hann(length):
    if length not in _windows:
        phase = 2 * jnp.pi * jnp.arange(length) / length
        _windows[length] = 0.5 - 0.5 * jnp.cos(phase)  # expect: JAX1
    return _windows[length]  # allow: JAX1


@jax.jit
def spectrum(frame):
    return jnp.abs(jnp.fft.rfft(frame * hann(frame.shape[0])))  # allow: JAX1


@jax.jit
def loudness(frame):
    return jnp.mean((frame * hann(frame.shape[0])) ** 2)  # allow: JAX1


def main():
    frame = jnp.ones(32)
    return spectrum(frame), loudness(frame)


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
