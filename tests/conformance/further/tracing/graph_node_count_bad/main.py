"""The number of segments is a field of a traced NamedTuple."""
import jax
import jax.numpy as jnp

from graphs import Graph, aggregate


@jax.jit
def message_pass(graph):
    return graph.nodes + aggregate(graph)  # allow: JAX3


def main():
    graph = Graph(
        nodes=jnp.array([1.0, 2.0, 4.0]),
        senders=jnp.array([0, 1, 2]),
        receivers=jnp.array([1, 2, 1]),
        num_nodes=3,
    )
    return message_pass(graph)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
