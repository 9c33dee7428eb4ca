"""A module counts the use of its codes in a variable, under jax.jit."""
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
        self.usage[...] += jax.nn.one_hot(index, 2)  # allow: JAX8


def quantise(book, x):  # allow: JAX8
    index = book.nearest(x)
    book.record(index)  # allow: JAX8
    return index


def main():
    book, fast = Codebook(), jax.jit(quantise)  # allow: JAX8
    for x in (0.1, 0.8, 0.9):
        fast(book, x)  # expect: JAX8
    return book.usage[...]


# --- proof ---
assert main().tolist() == [0.0, 0.0]
