"""The best parameters alias a buffer that the next step donates."""
import functools

import jax
import jax.numpy as jnp


def mse(params, x, y):
    return jnp.mean((x @ params["w"] - y) ** 2)


@functools.partial(jax.jit, donate_argnames="params")
def train_step(params, x, y):
    grads = jax.grad(mse)(params, x, y)
    return jax.tree.map(lambda p, g: p - 0.5 * g, params, grads)


def fit(train, valid, epochs):
    params = {"w": jnp.zeros(2)}
    best, best_loss = None, float("inf")
    for _ in range(epochs):
        params = train_step(params, *train)  # allow: JAX4
        loss = float(mse(params, *valid))
        if loss < best_loss:
            best, best_loss = params, loss  # allow: JAX4
    return best, mse(best, *train)  # expect: JAX4


def main():
    return fit((jnp.eye(2), jnp.ones(2)), (jnp.eye(2), jnp.full(2, 0.5)), epochs=3)


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
