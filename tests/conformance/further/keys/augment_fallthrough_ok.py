"""Three branches use the same key, but each returns before the next."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass
class Augment:
    gain: bool = True
    offset: bool = True


def distort(key, spectrum, config):
    if config.gain and config.offset:
        gain, offset = jax.random.normal(key, (2, *spectrum.shape))
        return spectrum * gain - offset
    if config.gain:
        return spectrum * jax.random.normal(key, spectrum.shape)
    if config.offset:
        spectrum = spectrum - jax.random.normal(key, spectrum.shape)
    return spectrum


def main():
    return distort(jax.random.key(8), jnp.ones(40), Augment())


# --- proof ---
assert main().std() > 0.5
