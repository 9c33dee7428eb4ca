"""A key taken from an NNX stream is used for two kernels."""
from flax import nnx


class Gated(nnx.Module):
    def __init__(self, width, *, rngs: nnx.Rngs):
        init = nnx.initializers.orthogonal()
        source = rngs.params()  # allow: JAX2
        self.value = nnx.Param(init(source, (width, width)))  # allow: JAX2
        self.gate = nnx.Param(init(source, (width, width)))  # expect: JAX2


# --- proof ---
import jax.numpy as jnp

m = Gated(4, rngs=nnx.Rngs(0))
assert jnp.array_equal(m.value[...], m.gate[...])
