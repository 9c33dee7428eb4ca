"""A property yields a fresh key on each read."""
import jax.random as jr


class Sampler:
    def __init__(self, seed):
        self._key = jr.PRNGKey(seed)

    @property
    def rng(self):
        self._key, sub = jr.split(self._key)
        return sub

    def segment(self):
        start = jr.uniform(self.rng, (2,))
        end = jr.uniform(self.rng, (2,))
        return start, end


# --- proof ---
import jax.numpy as jnp

assert not (jnp.array_equal(*Sampler(0).segment()))
