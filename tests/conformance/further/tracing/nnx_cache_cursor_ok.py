"""The NNX cache slices up to a plain int attribute, which nnx.jit keeps static."""
import jax.numpy as jnp
from flax import nnx


class Memory(nnx.Module):
    def __init__(self, length, filled):
        self.values = nnx.Cache(jnp.arange(float(length)))
        self.cursor = nnx.Cache(jnp.array(filled))
        self.window = filled

    def read(self):
        end = self.window
        return self.values[...][:end].mean()


@nnx.jit
def recall(memory, query):
    return query * memory.read()


def main():
    return recall(Memory(8, filled=3), 2.0)


# --- proof ---
assert main() == 2.0
