"""vmap maps every keyword, so the threshold is traced."""
import jax
import jax.numpy as jnp


def shrink(x, threshold=0.0):
    if threshold > 0:  # expect: JAX3
        return jnp.sign(x) * jnp.maximum(jnp.abs(x) - threshold, 0)
    return x


def shrink_rows(rows):
    return jax.vmap(shrink)(rows, threshold=jnp.full(len(rows), 0.5))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    shrink_rows(jnp.ones((2, 3)))
