"""A slice object built from the loop index cuts the array."""
import jax
import jax.numpy as jnp
from jax import lax


def window(i, size):
    return slice(i * size, (i + 1) * size)  # allow: JAX3


@jax.jit
def block_peaks(x):
    def peak(i):
        return x[window(i, 2)].max()  # expect: JAX3
    return lax.map(peak, jnp.arange(x.size // 2))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(IndexError):
    block_peaks(jnp.arange(4.0))
