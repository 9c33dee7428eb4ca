"""`in` compares a traced token with a tuple of stop tokens."""
import jax
import jax.numpy as jnp

STOP = (0, 3)


def finished(state):
    return state["token"] in STOP  # expect: JAX3


def greedy_length(table, first):
    def advance(state):
        return {**state, "token": table[state["token"]].argmax(), "length": state["length"] + 1}

    start = {"token": first, "length": 0}
    end = jax.lax.while_loop(lambda s: jnp.logical_not(finished(s)), advance, start)  # allow: JAX3
    return end["length"]


def main():
    return greedy_length(jnp.eye(4, k=1), 1)  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerBoolConversionError):
    main()
