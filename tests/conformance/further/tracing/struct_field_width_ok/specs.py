from functools import partial

import jax
import jax.numpy as jnp
from flax import struct

static = partial(struct.field, pytree_node=False)


class Binning(struct.PyTreeNode):
    scale: jax.Array
    bins: int = static(default=4)

    @property
    def edges(self):
        return self.scale * jnp.linspace(0.0, 1.0, self.bins + 1)
