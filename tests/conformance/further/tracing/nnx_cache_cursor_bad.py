"""An NNX cache slices its buffer up to a cursor held in a Variable."""
import jax.numpy as jnp
from flax import nnx


class Memory(nnx.Module):
    def __init__(self, length, filled):
        self.values = nnx.Cache(jnp.arange(float(length)))
        self.cursor = nnx.Cache(jnp.array(filled))
        self.window = filled

    def read(self):
        end = self.cursor[...]
        return self.values[...][:end].mean()  # expect: JAX3


@nnx.jit
def recall(memory, query):
    return query * memory.read()  # allow: JAX3


def main():
    return recall(Memory(8, filled=3), 2.0)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(IndexError, match="(?i)slice"):
    main()
