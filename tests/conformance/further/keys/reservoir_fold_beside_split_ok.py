"""The folded key descends from a third child of the split, not from the parent."""
import jax.numpy as jnp
from jax.random import fold_in, key as make_key, normal, split


def echo_state_network(key, size):
    input_key, recurrent_key, key = split(key, 3)
    w_in = normal(input_key, (size, size))
    w_rec = normal(recurrent_key, (size, size))
    w_feedback = normal(fold_in(key, 1), (size, size))
    return w_in, w_rec, w_feedback


def main():
    w_in, w_rec, w_feedback = echo_state_network(make_key(5), 10)
    state = jnp.tanh(w_in @ jnp.ones(10))
    return w_rec @ state, w_feedback @ state


# --- proof ---
assert not jnp.allclose(*main())
