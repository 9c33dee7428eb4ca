"""nn.remat traces the flag."""
import flax.linen as nn


class Block(nn.Module):
    @nn.compact
    def __call__(self, x, residual):
        y = nn.Dense(x.shape[-1])(x)
        return x + y if residual else y  # expect: JAX3


class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        layer = nn.remat(Block)  # allow: JAX3
        for depth in range(2):
            x = layer()(x, depth > 0)  # allow: JAX3
        return x


# --- proof ---
import jax
import jax.numpy as jnp
import jax.random as jr
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    Net().init(jr.key(0), jnp.ones(3))
