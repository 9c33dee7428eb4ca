"""A class attribute counts calls under nnx.jit."""
import jax.numpy as jnp
from flax import nnx


class Meter(nnx.Module):
    def __init__(self):
        self.gain = nnx.Param(jnp.ones(()))
    total = 0.0

    def __call__(self, x):
        type(self).total += x.sum()  # expect: JAX1
        return self.gain * x


@nnx.jit
def run(meter, x):
    return meter(x)  # allow: JAX1


# --- proof ---
import jax

meter = Meter()
run(meter, jnp.ones(2)), run(meter, jnp.ones(2))
assert isinstance(Meter.total, jax.core.Tracer)
