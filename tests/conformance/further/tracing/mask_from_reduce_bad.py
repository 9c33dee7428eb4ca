"""A mask built by reduce from traced tests selects rows."""
import functools
import operator

import jax
import numpy as np

DEPTH = np.array([1.0, 5.0, 9.0])


@jax.jit
def mid_mean(values):
    tests = [DEPTH > 2, values < 8]
    keep = functools.reduce(operator.and_, tests)
    return values[keep].mean()  # expect: JAX3


# --- proof ---
import jax.numpy as jnp
import pytest

with pytest.raises(jax.errors.NonConcreteBooleanIndexError):
    mid_mean(jnp.arange(3.0))
