"""The caller passes NumPy as the array module."""
import jax
import numpy as np

from stencil import laplacian


@jax.jit
def diffuse(u):
    return u + 0.1 * laplacian(len(u), xp=np) @ u


# --- proof ---
import jax.numpy as jnp

out = diffuse(jnp.ones(4))
assert jnp.allclose(out, 1)
