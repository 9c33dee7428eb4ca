"""The meta field holds a count taken from the array of edges."""
import jax
import jax.numpy as jnp

from graphs import ring


@jax.jit
def inflow(graph):
    return jnp.zeros(graph.size).at[graph.receivers].add(graph.weights)


def main():
    return [inflow(ring(3, shift)) for shift in (1, 2)]


# --- proof ---
assert [flow.tolist() for flow in main()] == [[1.0] * 3] * 2
