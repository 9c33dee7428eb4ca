"""The body of hk.scan appends its state to an outer list."""
import haiku as hk
import jax.numpy as jnp


def unroll(inputs):
    history = []

    def cell(state, x):
        state = jnp.tanh(state + x)
        history.append(state)  # expect: JAX1
        return state, None

    hk.scan(cell, jnp.zeros(()), inputs)
    return history


def main():
    return hk.transform(unroll).apply({}, None, jnp.ones(4))


# --- proof ---
import jax

(leaked,) = main()
assert isinstance(leaked, jax.core.Tracer)
