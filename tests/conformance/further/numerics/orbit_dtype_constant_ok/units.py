import jax
import jax.numpy as jnp

jax.config.update("jax_enable_x64", True)
AU = 1.495978707e11
REAL = jnp.float64
