"""A method filters lidar points with a boolean mask computed from them under jit."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@jax.tree_util.register_dataclass
@dataclass
class Sweep:
    points: jax.Array

    def usable(self):
        keep = jnp.linalg.norm(self.points, axis=1) < 50.0
        return self.points[keep]  # expect: JAX3


@jax.jit
def centroid(sweep):
    return sweep.usable().mean(axis=0)  # allow: JAX3


def main():
    return centroid(Sweep(jnp.array([[1.0, 1.0], [90.0, 0.0], [3.0, 5.0]])))


# --- proof ---
import pytest

with pytest.raises(jax.errors.NonConcreteBooleanIndexError):
    main()
