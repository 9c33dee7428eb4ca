import flax.linen as nn


class Attention(nn.Module):
    @nn.compact
    def __call__(self, x, maps):
        weights = nn.softmax(nn.Dense(x.shape[-1])(x) @ x.T)
        maps.append(weights)
        return weights @ x


class Encoder(nn.Module):
    depth: int

    @nn.compact
    def __call__(self, x, maps):
        for _ in range(self.depth):
            x = x + Attention()(x, maps)
        return x
