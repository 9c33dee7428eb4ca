"""The differentiated loss is one value for each example, and is never reduced."""
import jax
import jax.numpy as jnp


def squared_error(weights, x, y):
    return (x @ weights - y) ** 2  # allow: JAX7


def main():
    weights, x, y = jnp.zeros(3), jnp.ones((5, 3)), jnp.ones(5)
    return jax.grad(squared_error)(weights, x, y)  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="scalar-output"):
    main()
