"""A comprehension of constraint values goes to jnp.maximum."""
import jax
import jax.numpy as jnp

LIMITS = [lambda x: x[0] - 1.0, lambda x: x[1] - x[0]]


@jax.jit
def violation(design):
    slack = [limit(design) for limit in LIMITS]  # allow: JAX7
    return jnp.maximum(slack, 0.0).sum()  # expect: JAX7


def main():
    return violation(jnp.array([3.0, 1.0]))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="requires ndarray or scalar"):
    main()
