"""nn.remat is told that `train` is static, counting self as argument zero."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class Block(nn.Module):
    @nn.compact
    def __call__(self, x, train):
        h = nn.Dense(x.shape[-1])(x)
        if train:
            h = 0.9 * h
        return x + h


class Stack(nn.Module):
    depth: int

    @nn.compact
    def __call__(self, x, train=False):
        block = nn.remat(Block, static_argnums=(2,))
        for _ in range(self.depth):
            x = block()(x, train)
        return x


def main():
    return Stack(depth=2).init(jax.random.key(0), jnp.ones((1, 4)), True)


# --- proof ---
assert len(main()["params"]) == 2
