import jax.numpy as jnp

AU = 1.495978707e11
REAL = jnp.float64  # allow: JAX7
