import jax.numpy as jnp
from flax import nnx


class Cell(nnx.Module):
    def leak(self, activity, drive):
        return 0.9 * activity + jnp.tanh(drive)
