"""An lru_cache keeps an array made under one trace for the next."""
import jax
import jax.numpy as jnp

from masks import causal


@jax.jit
def prefix_sum(x):
    return causal(len(x)) @ x  # allow: JAX1


@jax.jit
def prefix_mean(x):
    return causal(len(x)) @ x / jnp.arange(1, len(x) + 1)  # allow: JAX1


def main():
    return prefix_sum(jnp.ones(3)), prefix_mean(jnp.ones(3))  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
