"""A method compiles once per bucket and keeps the result."""
import jax
import jax.numpy as jnp
import numpy as np


class Scorer:
    def __init__(self):
        self._compiled = {}

    def __call__(self, tokens):
        bucket = 1 << (len(tokens) - 1).bit_length()
        try:
            fn = self._compiled[bucket]
        except KeyError:
            fn = self._compiled[bucket] = jax.jit(lambda t: t @ jnp.arange(bucket))
        return fn(np.pad(tokens, (0, bucket - len(tokens))))

    def score_all(self, sentences):
        return [int(self(tokens)) for tokens in sentences]


# --- proof ---
scorer = Scorer()
assert scorer.score_all([[1, 1, 1], [1, 1, 1, 1], [0, 2, 0]]) == [3, 6, 2]
assert len(scorer._compiled) == 1 and scorer._compiled[4]._cache_size() == 1
