"""The integer starting point becomes a float before it is differentiated at."""
import jax
import jax.numpy as jnp


def kepler(anomaly):
    return anomaly - 0.3 * jnp.sin(anomaly) - 1.0


def newton(function, guess, rounds=3):
    guess = guess * 1.0
    for _ in range(rounds):
        value, slope = jax.value_and_grad(function)(guess)
        guess = guess - value / slope
    return guess


def main():
    return newton(kepler, 1)


# --- proof ---
assert abs(kepler(main())) < 1e-5
