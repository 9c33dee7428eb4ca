import flax.linen as nn

ATTENTION_MAPS = []


class Attention(nn.Module):
    @nn.compact
    def __call__(self, x):
        weights = nn.softmax(nn.Dense(x.shape[-1])(x) @ x.T)
        ATTENTION_MAPS.append(weights)  # expect: JAX1
        return weights @ x


class Encoder(nn.Module):
    depth: int

    @nn.compact
    def __call__(self, x):
        for _ in range(self.depth):
            x = x + Attention()(x)  # allow: JAX1
        return x
