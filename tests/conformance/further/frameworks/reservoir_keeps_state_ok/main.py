"""The base class in the other file is an NNX module, whose variables may change."""
import jax.numpy as jnp
from flax import nnx

from cells import Cell


class Reservoir(Cell):
    def __init__(self, size):
        self.activity = nnx.Variable(jnp.zeros(size))
        self.calls = 0

    def __call__(self, drive):
        self.activity[...] = self.leak(self.activity[...], drive)
        self.calls = self.calls + 1
        return self.activity[...]


def main():
    return Reservoir(2)(jnp.zeros(2))


# --- proof ---
assert main().tolist() == [0.0, 0.0]
