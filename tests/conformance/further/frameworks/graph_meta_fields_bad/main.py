"""A NumPy array of edges is listed among a registered dataclass's meta fields."""
import jax
import jax.numpy as jnp

from graphs import ring


@jax.jit
def inflow(graph):
    return jnp.zeros(graph.size).at[graph.receivers].add(graph.weights)


def main():
    return [inflow(ring(3, shift)) for shift in (1, 2)]  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(ValueError, match="equality"):
    main()
