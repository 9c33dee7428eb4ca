"""The pool is peeked at and then popped."""
import collections

import jax.random as jr


def endpoints(key):
    pool = collections.deque(jr.split(key, 4))  # allow: JAX2
    source = jr.normal(pool[0], (3,))  # allow: JAX2
    target = jr.normal(pool.popleft(), (3,))  # expect: JAX2
    return source, target


# --- proof ---
import jax.numpy as jnp

assert jnp.array_equal(*endpoints(jr.key(0)))
