"""A Kalman step takes a carry of two and returns a carry of three."""
import jax.numpy as jnp
from jax.lax import scan


def correct(mean, variance, reading):
    gain = variance / (variance + 1.0)
    return mean + gain * (reading - mean), (1 - gain) * variance, gain


def assimilate(belief, reading):
    belief = correct(*belief, reading)  # allow: JAX3
    return belief, belief[0]  # allow: JAX3


def main():
    prior = (jnp.zeros(()), jnp.ones(()))  # allow: JAX3
    _, means = scan(assimilate, prior, jnp.array([2.0, 4.0]))  # expect: JAX3
    return means


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    main()
