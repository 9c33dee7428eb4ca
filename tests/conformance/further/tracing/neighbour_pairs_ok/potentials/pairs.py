import jax.numpy as jnp
import numpy as np


class PairField:
    def __init__(self, cutoff):
        self.cutoff = cutoff

    def energy(self, positions):
        r = jnp.linalg.norm(positions[:, None] - positions[None], axis=-1)
        counted = np.triu(np.ones(r.shape, bool), k=1)
        return self.pair(r[counted]).sum()


class Soft(PairField):
    def pair(self, r):
        return jnp.maximum(self.cutoff - r, 0.0) ** 2
