import equinox as eqx
import jax.numpy as jnp


class Cell(eqx.Module):
    def leak(self, activity, drive):
        return 0.9 * activity + jnp.tanh(drive)
