"""A count computed with NumPy is a hashable scalar."""
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np


@partial(jax.jit, static_argnames=("graphs",))
def readout(nodes, membership, graphs):
    return jax.ops.segment_sum(nodes, membership, num_segments=graphs)


class Batch:
    def __init__(self, nodes, membership):
        self.nodes = nodes
        self.membership = membership
        self.graphs = np.max(membership) + 1


def main():
    batch = Batch(jnp.ones(4), np.array([0, 0, 1, 1]))
    return readout(batch.nodes, batch.membership, batch.graphs)


# --- proof ---
assert main().tolist() == [2.0, 2.0]
