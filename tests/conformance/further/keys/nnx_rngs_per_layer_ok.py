"""Every layer gets the same Rngs object, which counts."""
from flax import nnx


class Trunk(nnx.Module):
    def __init__(self, depth, seed=0):
        rngs = nnx.Rngs(params=seed)
        layers = []
        for _ in range(depth):
            layers.append(nnx.Linear(4, 4, rngs=rngs))
        self.layers = nnx.List(layers)


# --- proof ---
import jax.numpy as jnp

a, b = Trunk(2).layers
assert not (jnp.array_equal(a.kernel[...], b.kernel[...]))
