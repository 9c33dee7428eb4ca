import functools

import jax.numpy as jnp


@functools.lru_cache(maxsize=None)  # allow: JAX1
def causal(n):  # allow: JAX1
    return jnp.tril(jnp.ones((n, n)))  # expect: JAX1
