"""A Python loop inside nnx.jit picks the layers."""
import functools

from flax import nnx


class Deep(nnx.Module):
    def __init__(self, rngs):
        self.layers = nnx.List([nnx.Linear(2, 2, rngs=rngs) for _ in range(3)])


def one_layer(i, state):
    model, x = state
    return model, list(model.layers)[i](x)


@nnx.jit
def forward(model, x):
    return functools.reduce(lambda state, i: one_layer(i, state), range(3), (model, x))[1]


# --- proof ---
import jax.numpy as jnp

out = forward(Deep(nnx.Rngs(0)), jnp.ones(2))
assert out.shape == (2,)
