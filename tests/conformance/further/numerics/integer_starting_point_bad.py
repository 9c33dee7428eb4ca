"""A Newton iteration starts from an integer literal."""
import jax
import jax.numpy as jnp


def kepler(anomaly):
    return anomaly - 0.3 * jnp.sin(anomaly) - 1.0


def newton(function, guess, rounds=3):
    for _ in range(rounds):
        value, slope = jax.value_and_grad(function)(guess)  # expect: JAX7
        guess = guess - value / slope
    return guess


def main():
    return newton(kepler, 1)  # allow: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="real- or complex-valued inputs"):
    main()
