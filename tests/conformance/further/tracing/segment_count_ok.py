"""The number of segments comes from a shape."""
from typing import NamedTuple

import jax


class Graph(NamedTuple):
    nodes: jax.Array
    senders: jax.Array
    receivers: jax.Array

    @property
    def size(self):
        return self.nodes.shape[0]


@jax.jit
def aggregate(graph: Graph):
    return jax.ops.segment_sum(graph.nodes[graph.senders], graph.receivers, graph.size)


# --- proof ---
import jax.numpy as jnp

graph = Graph(jnp.ones(3), jnp.array([0, 1]), jnp.array([1, 2]))
out = aggregate(graph)
assert out.tolist() == [0, 1, 1]
