"""The leaves of a tree of norms are a list, which jnp.sum refuses."""
import jax
import jax.numpy as jnp


def global_norm(grads):
    squares = jax.tree.leaves(jax.tree.map(lambda g: jnp.sum(g**2), grads))
    return jnp.sqrt(jnp.sum(squares))  # expect: JAX7


def main():
    return global_norm({"w": jnp.array([3.0]), "b": jnp.array([4.0])})


# --- proof ---
import pytest

with pytest.raises(TypeError, match="requires ndarray or scalar"):
    main()
