"""The pool is popped twice."""
import collections

import jax.random as jr


def endpoints(key):
    pool = collections.deque(jr.split(key, 4))
    source = jr.normal(pool.popleft(), (3,))
    target = jr.normal(pool.popleft(), (3,))
    return source, target


# --- proof ---
import jax.numpy as jnp

assert not (jnp.array_equal(*endpoints(jr.key(0))))
