"""A fixed point found by while_loop is differentiated directly."""
import jax
import jax.numpy as jnp
from jax import lax


def adjust(price, demand):
    return 0.5 * price + demand


def equilibrium(demand):
    def unbalanced(price):
        return jnp.abs(adjust(price, demand) - price) > 1e-5

    return lax.while_loop(unbalanced, lambda price: adjust(price, demand), demand)  # allow: JAX7


def main():
    return jax.grad(lambda demand: 3.0 * equilibrium(demand))(1.0)  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Reverse-mode differentiation does not work"):
    main()
