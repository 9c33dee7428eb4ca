"""The number of segments is a struct field marked as not a pytree node."""
import jax
import jax.numpy as jnp

from graphs import Graph, aggregate


@jax.jit
def message_pass(graph):
    return graph.nodes + aggregate(graph)


def main():
    graph = Graph(
        nodes=jnp.array([1.0, 2.0, 4.0]),
        senders=jnp.array([0, 1, 2]),
        receivers=jnp.array([1, 2, 1]),
        num_nodes=3,
    )
    return message_pass(graph)


# --- proof ---
assert main().tolist() == [1.0, 7.0, 6.0]
