"""The boolean mask is a NumPy constant, so the result's shape is known."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np


@jax.tree_util.register_dataclass
@dataclass
class Sweep:
    points: jax.Array

    def usable(self):
        keep = np.arange(len(self.points)) % 2 == 0
        return self.points[keep]


@jax.jit
def centroid(sweep):
    return sweep.usable().mean(axis=0)


def main():
    return centroid(Sweep(jnp.array([[1.0, 1.0], [90.0, 0.0], [3.0, 5.0]])))


# --- proof ---
assert main().tolist() == [2.0, 3.0]
