"""The number of segments is computed from traced ids."""
from typing import NamedTuple

import jax


class Graph(NamedTuple):
    nodes: jax.Array
    senders: jax.Array
    receivers: jax.Array

    @property
    def size(self):
        return self.receivers.max() + 1  # allow: JAX3


@jax.jit
def aggregate(graph: Graph):
    return jax.ops.segment_sum(graph.nodes[graph.senders], graph.receivers, graph.size)  # expect: JAX3


# --- proof ---
import jax.numpy as jnp
import pytest

graph = Graph(jnp.ones(3), jnp.array([0, 1]), jnp.array([1, 2]))
with pytest.raises(jax.errors.ConcretizationTypeError):
    aggregate(graph)
