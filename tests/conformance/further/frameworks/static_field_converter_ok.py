"""A converter turns an array into a tuple before it reaches the static field."""
import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np


class Permute(eqx.Module):
    order: tuple = eqx.field(static=True, converter=lambda a: tuple(np.asarray(a).tolist()))
    scale: jax.Array

    def __init__(self, size):
        self.order = jnp.arange(size)[::-1]
        self.scale = jnp.ones(size)

    @jax.jit
    def __call__(self, x):
        return self.scale * jnp.stack([x[i] for i in self.order])


# --- proof ---
layer = Permute(3)
assert layer.order == (2, 1, 0) and layer(jnp.arange(3.0)).tolist() == [2, 1, 0]
