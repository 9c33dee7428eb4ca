"""An attribute of the module argument counts, and nnx.jit carries it back."""
import jax.numpy as jnp
from flax import nnx


class Meter(nnx.Module):
    def __init__(self):
        self.total = nnx.Variable(jnp.zeros(()))
        self.gain = nnx.Param(jnp.ones(()))

    def __call__(self, x):
        self.total[...] += x.sum()
        return self.gain * x


@nnx.jit
def run(meter, x):
    return meter(x)


# --- proof ---
meter = Meter()
run(meter, jnp.ones(2)), run(meter, jnp.ones(2))
assert meter.total[...] == 4
