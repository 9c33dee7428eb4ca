"""A flattened size is computed with jax.numpy under jit, so the reshape gets a tracer."""
import jax
import jax.numpy as jnp


def merge_heads(x):
    *leading, heads, depth = x.shape
    width = jnp.prod(jnp.array([heads, depth]))  # allow: JAX3
    return x.reshape(*leading, width) / depth**0.5  # expect: JAX3


def compiled(function):
    return jax.jit(function)


@compiled
def project(x, kernel):
    return merge_heads(x) @ kernel  # allow: JAX3


def main():
    return project(jnp.ones((2, 3, 4)), jnp.ones(12))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError, match="concrete"):
    main()
