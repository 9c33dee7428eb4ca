"""The decoding loop carries its key unchanged, and folds in the position before sampling."""
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Decode(NamedTuple):
    position: jax.Array
    tokens: jax.Array
    rng: jax.Array


def generate(rng, logits, length):
    def extend(s):
        token = jax.random.categorical(jax.random.fold_in(s.rng, s.position), logits)
        tokens = s.tokens.at[s.position].set(token)
        return s._replace(position=s.position + 1, tokens=tokens)

    start = Decode(jnp.int32(0), jnp.zeros(length, jnp.int32), rng)
    return jax.lax.while_loop(lambda s: s.position < length, extend, start).tokens


def main():
    return generate(jax.random.key(3), jnp.zeros(1000), 10)


# --- proof ---
assert len(set(main().tolist())) > 7
