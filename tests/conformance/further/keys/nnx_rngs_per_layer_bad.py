"""Each layer gets a new Rngs from the same seed."""
from flax import nnx


class Trunk(nnx.Module):
    def __init__(self, depth, seed=0):
        layers = []
        for _ in range(depth):  # allow: JAX2
            rngs = nnx.Rngs(params=seed)  # allow: JAX2
            layers.append(nnx.Linear(4, 4, rngs=rngs))  # expect: JAX2
        self.layers = nnx.List(layers)


# --- proof ---
import jax.numpy as jnp

a, b = Trunk(2).layers
assert jnp.array_equal(a.kernel[...], b.kernel[...])
