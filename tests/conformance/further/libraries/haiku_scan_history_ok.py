"""The body of hk.scan appends to a list of its own."""
import haiku as hk
import jax.numpy as jnp


def unroll(inputs):
    def cell(state, x):
        history = [state]
        state = jnp.tanh(state + x)
        history.append(state)
        return state, history[-1]

    return hk.scan(cell, jnp.zeros(()), inputs)[1]


def main():
    return hk.transform(unroll).apply({}, None, jnp.ones(4))


# --- proof ---
assert main().shape == (4,)
