"""The array module is a default argument, and it is jax.numpy."""
import jax

from stencil import laplacian


@jax.jit
def diffuse(u):
    return u + 0.1 * laplacian(len(u)) @ u  # allow: JAX4


# --- proof ---
import jax.numpy as jnp
import pytest

with pytest.raises(TypeError, match="immutable"):
    diffuse(jnp.ones(4))
