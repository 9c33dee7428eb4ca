import flax.linen as nn
from numpy.random import default_rng


class Mixer(nn.Module):
    rate: float = 0.5

    def __call__(self, x):
        generator = default_rng(7)
        features = generator.normal(size=(x.shape[-1], 8))
        return self.rate * (x @ features)
