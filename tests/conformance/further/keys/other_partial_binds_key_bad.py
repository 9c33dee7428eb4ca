"""A partial binds one key and is called twice."""
from functools import partial

import jax.random as jr


def low_rank(key, n, rank):
    draw = partial(jr.normal, key)  # allow: JAX2
    left = draw((n, rank))  # allow: JAX2
    right = draw((rank, n))  # expect: JAX2
    return left, right


# --- proof ---
import jax.numpy as jnp

a, b = low_rank(jr.key(0), 4, 2)
assert jnp.array_equal(a.ravel(), b.ravel())
