"""A method became a function, and its static position still counts self."""
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax


def make_ranker():
    @partial(jax.jit, static_argnums=(2,))
    def top_matches(scores, k):  # expect: JAX6
        return lax.top_k(scores, k)[1]

    return top_matches


def main():
    return make_ranker()(jnp.array([0.1, 0.9, 0.4]), 2)


# --- proof ---
import pytest

with pytest.raises(ValueError, match="static_argnums"):
    main()
