"""Closures made in a loop all see the last subkey."""
import jax.random as jr


def priors(key):
    table = {}
    for name, k in zip(("slope", "offset"), jr.split(key)):  # allow: JAX2
        table[name] = lambda n: jr.normal(k, (n,))  # allow: JAX2
    return table


def main():
    table = priors(jr.key(0))  # allow: JAX2
    slope = table["slope"](5)  # allow: JAX2
    offset = table["offset"](5)  # expect: JAX2
    return slope, offset


# --- proof ---
import jax.numpy as jnp

assert jnp.array_equal(*main())
