"""The best parameters are copied, and only metadata of donated buffers is read."""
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
        updated = train_step(params, *train)
        assert updated["w"].shape == params["w"].shape
        params = updated
        loss = float(mse(params, *valid))
        if loss < best_loss:
            best, best_loss = jax.tree.map(jnp.copy, params), loss
    return best, mse(best, *train)


def main():
    return fit((jnp.eye(2), jnp.ones(2)), (jnp.eye(2), jnp.full(2, 0.5)), epochs=3)


# --- proof ---
assert jnp.allclose(main()[0]["w"], 0.5)
