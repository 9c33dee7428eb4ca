from flax import linen as nn


class Regressor(nn.Module):
    @nn.compact
    def __call__(self, x, train):
        x = nn.tanh(nn.Dense(32)(x))
        x = nn.Dropout(0.4, deterministic=not train)(x)  # allow: JAX2
        return nn.Dense(1)(x)
