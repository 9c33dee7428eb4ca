"""jax.tree.all calls Python's all on traced leaves."""
import jax
import jax.numpy as jnp


@jax.jit
def guarded(params, grads):
    fine = jax.tree.all(jax.tree.map(lambda g: jnp.isfinite(g).all(), grads))  # expect: JAX3
    return jax.tree.map(lambda p, g: jnp.where(fine, p - g, p), params, grads)


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    guarded({"w": jnp.ones(2)}, {"w": jnp.ones(2)})
