"""static_argnums names the flag, counting self."""
import flax.linen as nn


class Block(nn.Module):
    @nn.compact
    def __call__(self, x, residual):
        y = nn.Dense(x.shape[-1])(x)
        return x + y if residual else y


class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        layer = nn.remat(Block, static_argnums=(2,))
        for depth in range(2):
            x = layer()(x, depth > 0)
        return x


# --- proof ---
import jax.numpy as jnp
import jax.random as jr

out = Net().init(jr.key(0), jnp.ones(3))
assert len(out["params"]) == 2
