"""The method under jax.jit only reads, and the counting method runs outside."""
import jax
import jax.numpy as jnp
from flax import nnx


class Codebook(nnx.Module):
    def __init__(self):
        self.codes = nnx.Param(jnp.array([0.0, 1.0]))
        self.usage = nnx.Variable(jnp.zeros(2))

    def nearest(self, x):
        return jnp.abs(self.codes[...] - x).argmin()

    def record(self, index):
        self.usage[...] += jax.nn.one_hot(index, 2)


def quantise(book, x):
    index = book.nearest(x)
    return index


def main():
    book, fast = Codebook(), jax.jit(quantise)
    for x in (0.1, 0.8, 0.9):
        book.record(fast(book, x))
    return book.usage[...]


# --- proof ---
assert main().tolist() == [1.0, 2.0]
