"""float() fails on a value that jacfwd differentiates."""
import jax
import jax.numpy as jnp


def residual(theta, exposure):
    return theta[0] * jnp.exp(-theta[1]) * float(exposure)  # expect: JAX3


def sensitivity(theta, exposure):
    return jax.jacfwd(residual, argnums=(0, 1))(theta, exposure)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError):
    sensitivity(jnp.ones(2), jnp.array(2.0))
