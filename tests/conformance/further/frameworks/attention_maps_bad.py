"""A Linen module keeps its attention weights on self during the forward pass."""
import jax
import jax.numpy as jnp
from flax import linen


class Block(linen.Module):
    width: int

    def split_qkv(self, projected):
        return jnp.split(projected, 3, axis=-1)


class SelfAttention(Block):
    def setup(self):
        self.qkv = linen.Dense(3 * self.width)
        self.out = linen.Dense(self.width)

    def attend(self, q, k):
        self.weights = linen.softmax(q @ k.T / jnp.sqrt(self.width))  # expect: JAX8
        return self.weights

    def __call__(self, tokens):
        q, k, v = self.split_qkv(self.qkv(tokens))
        return self.out(self.attend(q, k) @ v)  # allow: JAX8


def main():
    layer, tokens = SelfAttention(width=4), jnp.ones((5, 4))
    variables = layer.init(jax.random.key(0), tokens)  # allow: JAX8
    return layer.apply(variables, tokens)  # allow: JAX8


# --- proof ---
import flax.errors
import pytest

with pytest.raises(flax.errors.SetAttributeFrozenModuleError):
    main()
