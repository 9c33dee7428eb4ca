"""Losses collected in a list are handed to jnp.mean."""
import jax.numpy as jnp


def summarise(losses):
    return jnp.mean(losses)  # expect: JAX7


def evaluate(weights, batches):
    losses = []
    for batch in batches:
        losses.append(jnp.sum((batch @ weights) ** 2))
    return summarise(losses)  # allow: JAX7


def main():
    return evaluate(jnp.ones(2), jnp.ones((3, 1, 2)))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="requires ndarray or scalar"):
    main()
