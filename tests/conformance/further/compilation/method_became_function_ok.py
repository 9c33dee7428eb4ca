"""The static position counts self, which is rightly there."""
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax


class Ranker:
    @partial(jax.jit, static_argnums=(0, 2))
    def top_matches(self, scores, k):
        return lax.top_k(scores, k)[1]


def main():
    return Ranker().top_matches(jnp.array([0.1, 0.9, 0.4]), 2)


# --- proof ---
assert main().tolist() == [1, 2]
