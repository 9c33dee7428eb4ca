import jax.numpy as jnp
from flax import nnx


class Centre(nnx.Module):
    def __init__(self, width):
        self.mean = nnx.BatchStat(jnp.zeros(width))

    def observe(self, x):
        self.mean[...] += 0.5 * (x - self.mean[...])

    def __call__(self, x):
        self.observe(x)
        return x - self.mean[...]
