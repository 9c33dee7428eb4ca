"""A count computed with jax.numpy is an array, and is passed as a static argument."""
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np


@partial(jax.jit, static_argnames=("graphs",))
def readout(nodes, membership, graphs):  # allow: JAX6
    return jax.ops.segment_sum(nodes, membership, num_segments=graphs)


class Batch:
    def __init__(self, nodes, membership):
        self.nodes = nodes
        self.membership = membership
        self.graphs = jnp.max(membership) + 1


def main():
    batch = Batch(jnp.ones(4), np.array([0, 0, 1, 1]))
    return readout(batch.nodes, batch.membership, batch.graphs)  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Non-hashable static"):
    main()
