"""The mask is built from closed-over NumPy data."""
import functools
import operator

import jax
import numpy as np

DEPTH = np.array([1.0, 5.0, 9.0])


@jax.jit
def mid_mean(values):
    tests = [DEPTH > 2, DEPTH < 8]
    keep = functools.reduce(operator.and_, tests)
    return values[keep].mean()


# --- proof ---
import jax.numpy as jnp

out = mid_mean(jnp.arange(3.0))
assert out == 1
