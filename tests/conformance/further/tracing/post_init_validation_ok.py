"""The record skips the value check for tracers."""
import dataclasses

import jax
import jax.numpy as jnp


@dataclasses.dataclass
class Gaussian:
    scale: jax.Array

    def __post_init__(self):
        if isinstance(self.scale, jax.core.Tracer):
            return
        if jnp.any(self.scale <= 0):
            raise ValueError("scale must be positive")

    def entropy(self):
        return jnp.log(self.scale).sum()


@jax.jit
def bonus(raw):
    return Gaussian(jnp.exp(raw)).entropy()


# --- proof ---
out = bonus(jnp.zeros(2))
assert out == 0
