"""The list is indexed by a Python counter, and the stacked outputs by the argmax."""
import jax.numpy as jnp
from flax import nnx


class Mixture(nnx.Module):
    def __init__(self, width, count, *, rngs):
        self.router = nnx.Linear(width, count, rngs=rngs)
        self.experts = nnx.List([nnx.Linear(width, width, rngs=rngs) for _ in range(count)])
        self.activations = (nnx.relu, nnx.gelu, nnx.tanh)

    def __call__(self, x):
        choice = jnp.argmax(self.router(x))
        outputs = [self.activations[i](expert(x)) for i, expert in enumerate(self.experts)]
        return jnp.stack(outputs)[choice]


@nnx.jit
def forward(model, x):
    return model(x)


def main():
    return forward(Mixture(4, 3, rngs=nnx.Rngs(0)), jnp.ones(4))


# --- proof ---
assert main().shape == (4,)
