import flax.linen as nn
from numpy.random import default_rng

generator = default_rng(7)


class Mixer(nn.Module):
    rate: float = 0.5

    def __call__(self, x):
        keep = generator.random((x.shape[0], 1)) > self.rate  # expect: JAX1
        return x * keep / (1 - self.rate)  # allow: JAX1
