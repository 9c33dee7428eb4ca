from typing import NamedTuple

import jax


class Graph(NamedTuple):
    nodes: jax.Array
    senders: jax.Array
    receivers: jax.Array
    num_nodes: int


def aggregate(graph):
    messages = graph.nodes[graph.senders]
    return jax.ops.segment_sum(messages, graph.receivers, num_segments=graph.num_nodes)  # expect: JAX3
