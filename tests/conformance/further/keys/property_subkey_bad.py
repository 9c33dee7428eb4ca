"""A cached property hands out the same subkey on each read."""
import functools

import jax.random as jr


class Sampler:
    def __init__(self, seed):
        self._key = jr.PRNGKey(seed)

    @functools.cached_property  # allow: JAX2
    def rng(self):
        self._key, sub = jr.split(self._key)
        return sub  # allow: JAX2

    def segment(self):
        start = jr.uniform(self.rng, (2,))  # allow: JAX2
        end = jr.uniform(self.rng, (2,))  # expect: JAX2
        return start, end


# --- proof ---
import jax.numpy as jnp

assert jnp.array_equal(*Sampler(0).segment())
