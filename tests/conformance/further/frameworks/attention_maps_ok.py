"""A Linen module assigns to self in a hook that only its base class's setup calls."""
import jax
import jax.numpy as jnp
from flax import linen


class Block(linen.Module):
    width: int

    def setup(self):
        self.out = linen.Dense(self.width)
        self.build_projections()

    def build_projections(self):
        raise NotImplementedError


class SelfAttention(Block):
    @linen.nowrap
    def build_projections(self):
        self.qkv = linen.Dense(3 * self.width)

    def __call__(self, tokens):
        q, k, v = jnp.split(self.qkv(tokens), 3, axis=-1)
        weights = linen.softmax(q @ k.T / jnp.sqrt(self.width))
        self.sow("intermediates", "weights", weights)
        return self.out(weights @ v)


def main():
    layer, tokens = SelfAttention(width=4), jnp.ones((5, 4))
    variables = layer.init(jax.random.key(0), tokens)
    return layer.apply(variables, tokens)


# --- proof ---
assert main().shape == (5, 4)
