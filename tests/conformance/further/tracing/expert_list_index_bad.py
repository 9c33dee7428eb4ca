"""An NNX router indexes a Python list of experts with an argmax."""
import jax.numpy as jnp
from flax import nnx


class Mixture(nnx.Module):
    def __init__(self, width, count, *, rngs):
        self.router = nnx.Linear(width, count, rngs=rngs)
        self.experts = nnx.List([nnx.Linear(width, width, rngs=rngs) for _ in range(count)])
        self.activations = (nnx.relu, nnx.gelu, nnx.tanh)

    def __call__(self, x):
        choice = jnp.argmax(self.router(x))
        return self.activations[choice](self.experts[choice](x))  # expect: JAX3


@nnx.jit
def forward(model, x):
    return model(x)  # allow: JAX3


def main():
    return forward(Mixture(4, 3, rngs=nnx.Rngs(0)), jnp.ones(4))


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.TracerIntegerConversionError):
    main()
