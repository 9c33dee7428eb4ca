import jax
import jax.numpy as jnp
from flax import struct


class Binning(struct.PyTreeNode):
    scale: jax.Array
    bins: int = struct.field(default=4)  # allow: JAX3

    @property
    def edges(self):
        return self.scale * jnp.linspace(0.0, 1.0, self.bins + 1)  # expect: JAX3
