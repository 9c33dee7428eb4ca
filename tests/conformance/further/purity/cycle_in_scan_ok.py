"""The iterator is made inside the body and used by a Python loop."""
import itertools

from jax import lax


def alternate(terms):
    def body(total, pair):
        signs = itertools.cycle([1.0, -1.0])
        for term in pair:
            total += next(signs) * term
        return total, None
    return lax.scan(body, 0.0, terms.reshape(-1, 2))[0]


# --- proof ---
import jax.numpy as jnp

assert alternate(jnp.ones(4)) == 0
