"""float() is applied to the argument that is not differentiated."""
import jax
import jax.numpy as jnp


def residual(theta, exposure):
    return theta[0] * jnp.exp(-theta[1]) * float(exposure)


def sensitivity(theta, exposure):
    return jax.jacfwd(residual, argnums=(0,))(theta, exposure)


# --- proof ---
out = sensitivity(jnp.ones(2), jnp.array(2.0))
assert out[0].shape == (2,)
