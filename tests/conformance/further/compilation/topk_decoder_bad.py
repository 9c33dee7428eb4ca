"""static_argnums counts self, but the method given to jit is already bound."""
import jax
from jax import lax, numpy as jnp, random


class Decoder:
    def __init__(self, table):
        self.table = table
        self.next_token = jax.jit(self._next_token, static_argnums=(3,))  # expect: JAX6

    def _next_token(self, key, token, top_k):  # allow: JAX6
        logits = self.table[token]
        values, candidates = lax.top_k(logits, top_k)  # allow: JAX3
        return candidates[random.categorical(key, values)]

    def generate(self, key, length, top_k=3):
        tokens = [jnp.int32(0)]
        for step_key in random.split(key, length):
            tokens.append(self.next_token(step_key, tokens[-1], top_k))  # allow: JAX6|JAX3
        return jnp.stack(tokens)


def main():
    table_key, sample_key = random.split(random.key(0))
    return Decoder(random.normal(table_key, (7, 7))).generate(sample_key, 4)


# --- proof ---
import pytest

with pytest.raises(ValueError, match="static_argnums"):
    main()
