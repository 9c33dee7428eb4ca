"""The number of segments comes from the length of a traced field."""
from typing import NamedTuple

import jax
from jax import numpy as jnp
from jax.ops import segment_sum


class Graphs(NamedTuple):
    nodes: jax.Array
    graph_id: jax.Array
    energy: jax.Array


def scatter_mean(values, index, size):
    columns = jnp.stack([values, jnp.ones_like(values)], axis=-1)
    totals = segment_sum(columns, index, num_segments=size)
    return totals[:, 0] / jnp.maximum(totals[:, 1], 1)


def loss_fn(w, graphs):
    per_atom = jnp.tanh(graphs.nodes @ w)
    n_graphs = max(len(graphs.energy), 1)
    pooled = scatter_mean(per_atom, graphs.graph_id, n_graphs)
    return jnp.mean((pooled - graphs.energy) ** 2)


loss_and_grad = jax.jit(jax.value_and_grad(loss_fn))


def main():
    graphs = Graphs(jnp.ones((4, 2)), jnp.array([0, 0, 1, 1]), jnp.array([1.0, -1.0]))
    return loss_and_grad(jnp.zeros(2), graphs)


# --- proof ---
assert main()[0] == 1.0
