"""Reading the property splits the stored key."""
import jax


class Sampler:
    def __init__(self, seed):
        self._key = jax.random.key(seed)

    @property
    def key(self):
        self._key, key = jax.random.split(self._key)
        return key

    def point(self):
        return jax.random.uniform(self.key), jax.random.uniform(self.key)


# --- proof ---
import numpy as np
sampler = Sampler(0)
assert np.unique([sampler.point(), sampler.point()]).size == 4
