"""The partial binds the shape only, and each call gets its own key."""
import functools

import jax.numpy as jnp
import jax.random as jrandom


def awgn_channel(key, symbols, snr_db):
    sigma = 10 ** (-snr_db / 20) / jnp.sqrt(2.0)
    gaussian = functools.partial(jrandom.normal, shape=symbols.shape)
    keys = iter(jrandom.split(key))
    real = gaussian(next(keys))
    imag = gaussian(next(keys))
    return symbols + sigma * (real + 1j * imag)


def main():
    symbols = jnp.full(64, 1 + 1j)
    return awgn_channel(jrandom.key(6), symbols, snr_db=10.0)


# --- proof ---
received = main()
assert not jnp.allclose(received.real, received.imag)
