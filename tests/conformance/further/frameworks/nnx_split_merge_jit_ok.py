"""The merged module changes under jax.jit and its state is returned."""
import jax
import jax.numpy as jnp
from flax import nnx


class Meter(nnx.Module):
    def __init__(self):
        self.total = nnx.Variable(jnp.zeros(()))

    def __call__(self, x):
        self.total[...] += x.sum()


@jax.jit
def accumulate(graph, state, x):
    meter = nnx.merge(graph, state)
    meter(x)
    return nnx.state(meter)


def main():
    meter = Meter()
    for _ in range(2):
        nnx.update(meter, accumulate(*nnx.split(meter), jnp.ones(3)))
    return meter.total[...]


# --- proof ---
assert main() == 6
