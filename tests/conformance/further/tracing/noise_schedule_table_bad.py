"""A NumPy noise schedule kept on an object is indexed by traced timesteps."""
import jax
import jax.numpy as jnp
import numpy as np


class Diffusion:
    def __init__(self, steps):
        betas = np.linspace(1e-4, 0.02, steps)
        self.alpha_bar = np.cumprod(1.0 - betas)

    def corrupt(self, x, t, noise):
        kept = self.alpha_bar[t][:, None]  # expect: JAX3
        return jnp.sqrt(kept) * x + jnp.sqrt(1 - kept) * noise


def make_noiser(process, steps):
    @jax.jit
    def noiser(key, x):
        time_key, noise_key = jax.random.split(key)
        t = jax.random.randint(time_key, (len(x),), 0, steps)
        return process.corrupt(x, t, jax.random.normal(noise_key, x.shape))  # allow: JAX3

    return noiser


def main():
    noiser = make_noiser(Diffusion(100), 100)
    return noiser(jax.random.key(0), jnp.ones((4, 3)))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerArrayConversionError):
    main()
