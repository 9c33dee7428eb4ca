"""A checkpoint stores the key before it is spent, and the same run goes on from it."""
import jax.random as jr


def warm_up(key):
    saved = {"rng": jr.key_data(key)}  # allow: JAX2
    return jr.normal(key, (4,)), saved  # allow: JAX2


def go_on(saved):
    return jr.normal(jr.wrap_key_data(saved["rng"]), (4,))  # allow: JAX2


def main():
    first, saved = warm_up(jr.key(2))  # allow: JAX2
    second = go_on(saved)  # expect: JAX2
    return first, second


# --- proof ---
import jax.numpy as jnp

assert jnp.array_equal(*main())
