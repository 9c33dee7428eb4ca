"""The writing wrapper is applied outside jit, so it sees a concrete loss on every call."""
import jax
import jax.numpy as jnp

from reporting import recorded


def mse(w, x, y):
    return jnp.mean((x @ w - y) ** 2)


def fit(x, y, out, steps=4):
    @recorded(out, "train/loss")
    @jax.jit
    def step(w):
        loss, grad = jax.value_and_grad(mse)(w, x, y)
        return w - 0.1 * grad, loss

    w = jnp.zeros(x.shape[1])
    for _ in range(steps):
        w, loss = step(w)
    return w, loss


# --- proof ---
import io

out = io.StringIO()
fit(jnp.eye(3), jnp.ones(3), out)
rows = out.getvalue().splitlines()
assert len(set(rows)) == 4 and "Tracer" not in out.getvalue()
