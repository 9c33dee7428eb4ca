"""jax.checkpoint traces the head count, which then goes into a reshape."""
import jax
import jax.numpy as jnp


def head_norm(x, heads):
    grouped = x.reshape(x.shape[0], heads, -1)  # expect: JAX3
    grouped = grouped - grouped.mean(axis=-1, keepdims=True)
    return grouped.reshape(x.shape)


cheap_head_norm = jax.checkpoint(head_norm)  # allow: JAX3


def loss(scale, x):
    return jnp.sum(cheap_head_norm(scale * x, 2) ** 2)  # allow: JAX3


def main():
    return jax.grad(loss)(1.0, jnp.arange(8.0).reshape(2, 4))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="concrete"):
    main()
