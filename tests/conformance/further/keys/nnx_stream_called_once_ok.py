"""The stream is held in a variable and called for each kernel."""
from flax import nnx


class Gated(nnx.Module):
    def __init__(self, width, *, rngs: nnx.Rngs):
        init = nnx.initializers.orthogonal()
        source = rngs.params
        self.value = nnx.Param(init(source(), (width, width)))
        self.gate = nnx.Param(init(source(), (width, width)))


# --- proof ---
import jax.numpy as jnp

m = Gated(4, rngs=nnx.Rngs(0))
assert not (jnp.array_equal(m.value[...], m.gate[...]))
