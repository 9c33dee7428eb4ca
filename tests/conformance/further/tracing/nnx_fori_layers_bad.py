"""nnx.fori_loop's index picks from a list of layers."""
from flax import nnx


class Deep(nnx.Module):
    def __init__(self, rngs):
        self.layers = nnx.List([nnx.Linear(2, 2, rngs=rngs) for _ in range(3)])


def one_layer(i, state):
    model, x = state
    return model, list(model.layers)[i](x)  # expect: JAX3


@nnx.jit
def forward(model, x):
    return nnx.fori_loop(0, 3, one_layer, (model, x))[1]  # allow: JAX3


# --- proof ---
import jax
import jax.numpy as jnp
import pytest

with pytest.raises(jax.errors.TracerIntegerConversionError):
    forward(Deep(nnx.Rngs(0)), jnp.ones(2))
