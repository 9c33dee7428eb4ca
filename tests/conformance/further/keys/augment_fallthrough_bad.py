"""Two augmentations that can both be on draw from the same key."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass
class Augment:
    gain: bool = True
    offset: bool = True


def distort(key, spectrum, config):
    if config.gain:
        spectrum = spectrum * jax.random.normal(key, spectrum.shape)  # allow: JAX2
    if config.offset:
        spectrum = spectrum - jax.random.normal(key, spectrum.shape)  # expect: JAX2
    return spectrum


def main():
    return distort(jax.random.key(8), jnp.ones(40), Augment())  # allow: JAX2


# --- proof ---
assert (main() == 0).all()
