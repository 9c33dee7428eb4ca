"""A table of NumPy reducers holds one that converts its argument."""
import jax
import numpy as np

SUMMARIES = {"mean": np.mean, "spread": np.std, "middle": np.median}  # allow: JAX3


@jax.jit
def summarise(x):
    return {name: fn(x) for name, fn in SUMMARIES.items()}  # expect: JAX3


# --- proof ---
import jax.numpy as jnp
import pytest

with pytest.raises(jax.errors.TracerArrayConversionError):
    summarise(jnp.ones(3))
