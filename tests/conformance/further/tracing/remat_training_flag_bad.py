"""nn.remat traces the block's `train` argument, which the block branches on."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class Block(nn.Module):
    @nn.compact
    def __call__(self, x, train):
        h = nn.Dense(x.shape[-1])(x)
        if train:  # expect: JAX3
            h = 0.9 * h
        return x + h


class Stack(nn.Module):
    depth: int

    @nn.compact
    def __call__(self, x, train=False):
        block = nn.remat(Block)  # allow: JAX3
        for _ in range(self.depth):
            x = block()(x, train)  # allow: JAX3
        return x


def main():
    return Stack(depth=2).init(jax.random.key(0), jnp.ones((1, 4)), True)  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerBoolConversionError):
    main()
