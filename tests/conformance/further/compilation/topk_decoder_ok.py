"""static_argnums counts self, and the method is jitted unbound in the class body."""
import jax
from jax import lax, numpy as jnp, random


class Decoder:
    def __init__(self, table):
        self.table = table

    def _next_token(self, key, token, top_k):
        logits = self.table[token]
        values, candidates = lax.top_k(logits, top_k)
        return candidates[random.categorical(key, values)]

    next_token = jax.jit(_next_token, static_argnums=(0, 3))

    def generate(self, key, length, top_k=3):
        tokens = [jnp.int32(0)]
        for step_key in random.split(key, length):
            tokens.append(self.next_token(step_key, tokens[-1], top_k))
        return jnp.stack(tokens)


def main():
    table_key, sample_key = random.split(random.key(0))
    return Decoder(random.normal(table_key, (7, 7))).generate(sample_key, 4)


# --- proof ---
assert main().shape == (5,)
