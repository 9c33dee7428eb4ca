"""A scan body takes its sign from an outer cycle."""
import itertools

from jax import lax


def alternate(terms):
    signs = itertools.cycle([1.0, -1.0])  # allow: JAX1

    def body(total, pair):
        return total + next(signs) * pair.sum(), None  # expect: JAX1
    return lax.scan(body, 0.0, terms.reshape(-1, 1))[0]  # allow: JAX1


# --- proof ---
import jax.numpy as jnp

assert alternate(jnp.ones(4)) == 4
