"""A partial binds the key, and the real and imaginary noise both come from it."""
import functools

import jax.numpy as jnp
import jax.random as jrandom


def awgn_channel(key, symbols, snr_db):
    sigma = 10 ** (-snr_db / 20) / jnp.sqrt(2.0)
    gaussian = functools.partial(jrandom.normal, key)  # allow: JAX2
    real = gaussian(symbols.shape)  # allow: JAX2
    imag = gaussian(symbols.shape)  # expect: JAX2
    return symbols + sigma * (real + 1j * imag)


def main():
    symbols = jnp.full(64, 1 + 1j)
    return awgn_channel(jrandom.key(6), symbols, snr_db=10.0)  # allow: JAX2


# --- proof ---
received = main()
assert jnp.allclose(received.real, received.imag)
