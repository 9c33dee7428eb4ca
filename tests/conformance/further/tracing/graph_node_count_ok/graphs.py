import jax
from flax import struct


class Graph(struct.PyTreeNode):
    nodes: jax.Array
    senders: jax.Array
    receivers: jax.Array
    num_nodes: int = struct.field(pytree_node=False)


def aggregate(graph):
    messages = graph.nodes[graph.senders]
    return jax.ops.segment_sum(messages, graph.receivers, num_segments=graph.num_nodes)
