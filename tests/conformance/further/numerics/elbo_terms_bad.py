"""A decorated loss returns a named tuple of terms without has_aux."""
from typing import NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp


class Terms(NamedTuple):
    total: jax.Array
    divergence: jax.Array


@eqx.filter_grad
def elbo(mean, data):  # allow: JAX7
    divergence = 0.5 * jnp.sum(mean**2)
    total = jnp.sum((data - mean) ** 2) + divergence
    return Terms(total, divergence)  # allow: JAX7


def main():
    return elbo(jnp.zeros(2), jnp.ones(2))  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="scalar-output"):
    main()
