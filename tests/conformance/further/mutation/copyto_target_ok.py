"""The JAX array is the source and the target is NumPy."""
import jax.numpy as jnp
import numpy as np


class Snapshot:
    def __init__(self, weights):
        self.saved = np.empty_like(weights)

    def take(self, weights):
        np.copyto(self.saved, weights)
        return self.saved


def main():
    weights = jnp.ones(3)
    return Snapshot(weights).take(2 * weights)


# --- proof ---
out = main()
assert out.sum() == 6
