"""The worst live point is deleted from a JAX array with del."""
from jax import numpy as jnp, random


def log_likelihood(points):
    return -0.5 * jnp.sum(points**2, axis=-1)


def draw_prior(key, n):
    return random.uniform(key, (n, 2), minval=-3.0, maxval=3.0)


def drain(key, n_live):
    live = draw_prior(key, n_live)
    dead = []
    while len(live) > 1:
        scores = log_likelihood(jnp.asarray(live))
        worst = int(scores.argmin())
        dead.append(scores[worst])
        del live[worst]  # expect: JAX4
    return jnp.stack(dead)


def main():
    return drain(random.key(0), 4)


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="__delitem__"):
    main()
