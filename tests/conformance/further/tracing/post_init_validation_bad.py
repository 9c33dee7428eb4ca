"""A record checks its value when it is built under jit."""
import dataclasses

import jax
import jax.numpy as jnp


@dataclasses.dataclass
class Gaussian:
    scale: jax.Array

    def __post_init__(self):
        if jnp.any(self.scale <= 0):  # expect: JAX3
            raise ValueError("scale must be positive")

    def entropy(self):
        return jnp.log(self.scale).sum()


@jax.jit
def bonus(raw):
    return Gaussian(jnp.exp(raw)).entropy()  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    bonus(jnp.zeros(2))
