"""jit traces the number of rounds, which turns a differentiated fori_loop into a while loop."""
import jax
import jax.numpy as jnp
from jax import lax


def transport_cost(cost, rounds):
    kernel = jnp.exp(-cost)
    scale = lax.fori_loop(0, rounds, lambda _, u: 1 / (kernel @ u), jnp.ones(len(cost)))  # expect: JAX7
    return jnp.sum(scale[:, None] * kernel * cost)


@jax.jit
def sensitivity(cost, rounds):
    return jax.grad(transport_cost)(cost, rounds)  # allow: JAX7


def main():
    return sensitivity(1 - jnp.eye(2), 5)  # allow: JAX7


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Reverse-mode differentiation does not work"):
    main()
