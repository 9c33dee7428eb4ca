"""A function is forwarded to a traced parameter of a jitted integrator."""
import jax
import jax.numpy as jnp


@jax.jit
def leapfrog(potential, q, p):  # allow: JAX6
    p = p - 0.05 * jax.grad(potential)(q)
    return q + 0.1 * p, p


def double_well(q):
    return jnp.sum((q**2 - 1) ** 2)


def propose(potential, q):
    return leapfrog(potential, q, jnp.ones_like(q))  # expect: JAX6


def main():
    return propose(double_well, jnp.zeros(2))  # allow: JAX6


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
