"""The cache filled while tracing holds NumPy arrays that depend on the length alone."""
import jax
import jax.numpy as jnp
import numpy as np

_windows = {}


def hann(length):
    if length not in _windows:
        phase = 2 * np.pi * np.arange(length) / length
        _windows[length] = 0.5 - 0.5 * np.cos(phase)
    return _windows[length]


@jax.jit
def spectrum(frame):
    return jnp.abs(jnp.fft.rfft(frame * hann(frame.shape[0])))


@jax.jit
def loudness(frame):
    return jnp.mean((frame * hann(frame.shape[0])) ** 2)


def main():
    frame = jnp.ones(32)
    return spectrum(frame), loudness(frame)


# --- proof ---
with jax.checking_leaks():
    bins, power = main()
assert jnp.isclose(bins[0], 16.0) and jnp.isclose(power, 0.375)
