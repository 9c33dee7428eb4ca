"""A sum with keepdims leaves an array of one element, which grad refuses."""
import jax
import jax.numpy as jnp


def bending(heights):
    return jnp.sum(jnp.diff(heights, 2) ** 2, keepdims=True)  # allow: JAX7


def main():
    heights = jnp.array([0.0, 1.0, 0.0, 0.0])
    return jax.grad(lambda h: 0.5 * bending(h))(heights)  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="scalar-output"):
    main()
