"""put_along_axis is called as in NumPy."""
from functools import partial

import jax.numpy as jnp
from jax import lax

scatter = partial(jnp.put_along_axis, axis=-1)  # allow: JAX4


def top_mask(scores, k):
    _, best = lax.top_k(scores, k)
    return scatter(jnp.zeros_like(scores), best, 1.0)  # expect: JAX4


# --- proof ---
import pytest

with pytest.raises(ValueError, match="inplace"):
    top_mask(jnp.arange(4.0), 2)
