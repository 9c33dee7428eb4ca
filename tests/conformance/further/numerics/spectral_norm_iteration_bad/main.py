"""A regulariser runs power iteration to convergence on the weights being differentiated."""
import jax
import jax.numpy as jnp

from spectral import largest_singular_value


def loss(weights, x):
    return jnp.sum((x @ weights) ** 2) + largest_singular_value(weights)  # allow: JAX7


def main():
    return jax.value_and_grad(loss)(jnp.diag(jnp.array([2.0, 1.0])), jnp.ones(2))  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Reverse-mode differentiation does not work"):
    main()
