"""The partial binds fold_in, which spends nothing."""
from functools import partial

import jax.random as jr


def low_rank(key, n, rank):
    derive = partial(jr.fold_in, key)
    left = jr.normal(derive(0), (n, rank))
    right = jr.normal(derive(1), (rank, n))
    return left, right


# --- proof ---
import jax.numpy as jnp

a, b = low_rank(jr.key(0), 4, 2)
assert not (jnp.array_equal(a.ravel(), b.ravel()))
