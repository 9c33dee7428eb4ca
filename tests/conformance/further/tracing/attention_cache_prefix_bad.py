"""The cache's length is an array leaf, so filter_jit traces the slice bound."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Memory(eqx.Module):
    keys: jax.Array
    values: jax.Array
    length: jax.Array


def encode_prompt(tokens, capacity):
    padded = jnp.pad(tokens, ((0, capacity - len(tokens)), (0, 0)))
    return Memory(padded, 2 * padded, jnp.asarray(len(tokens)))


class CrossAttention(eqx.Module):
    query: eqx.nn.Linear

    def __init__(self, width, *, key):
        self.query = eqx.nn.Linear(width, width, key=key)

    def __call__(self, x, memory: Memory):
        q = self.query(x) / x.shape[-1] ** 0.5
        k, v = memory.keys[: memory.length], memory.values[: memory.length]  # expect: JAX3
        return jax.nn.softmax(k @ q) @ v


@eqx.filter_jit
def decode_step(layer, x, memory):
    return x + layer(x, memory)


def main():
    layer = CrossAttention(2, key=jax.random.key(0))
    return decode_step(layer, jnp.ones(2), encode_prompt(jnp.ones((3, 2)), 8))


# --- proof ---
import pytest

with pytest.raises(IndexError, match="[Ss]lice"):
    main()
