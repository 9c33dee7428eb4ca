"""np.copyto is given a JAX array as its target."""
import jax.numpy as jnp
import numpy as np


class Snapshot:
    def __init__(self, weights):
        self.saved = jnp.empty_like(weights)

    def take(self, weights):
        np.copyto(self.saved, weights)  # expect: JAX4
        return self.saved


def main():
    weights = jnp.ones(3)
    return Snapshot(weights).take(2 * weights)  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises(TypeError):
    main()
