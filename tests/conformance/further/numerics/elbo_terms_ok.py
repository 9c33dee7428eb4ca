"""The decorated loss returns the named tuple only under a flag that is off."""
from typing import NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp


class Terms(NamedTuple):
    total: jax.Array
    divergence: jax.Array


@eqx.filter_grad
def elbo(mean, data, detailed=False):
    divergence = 0.5 * jnp.sum(mean**2)
    total = jnp.sum((data - mean) ** 2) + divergence
    return Terms(total, divergence) if detailed else total


def main():
    return elbo(jnp.zeros(2), jnp.ones(2))


# --- proof ---
assert main().tolist() == [-2.0, -2.0]
