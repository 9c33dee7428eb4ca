"""The checkpoint stores the half that is not spent."""
import jax.random as jr


def warm_up(key):
    later, key = jr.split(key)
    saved = {"rng": jr.key_data(later)}
    return jr.normal(key, (4,)), saved


def go_on(saved):
    return jr.normal(jr.wrap_key_data(saved["rng"]), (4,))


def main():
    first, saved = warm_up(jr.key(2))
    second = go_on(saved)
    return first, second


# --- proof ---
import jax.numpy as jnp

assert not (jnp.array_equal(*main()))
