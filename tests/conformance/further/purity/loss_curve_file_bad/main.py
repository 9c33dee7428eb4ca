"""A helper in another module writes the traced loss to a file from inside the jitted step."""
import jax
import jax.numpy as jnp

from reporting import write_scalar


def mse(w, x, y):
    return jnp.mean((x @ w - y) ** 2)


def fit(x, y, out, steps=4):
    @jax.jit
    def step(w):  # allow: JAX1
        loss, grad = jax.value_and_grad(mse)(w, x, y)
        write_scalar(out, "train/loss", loss)  # allow: JAX1
        return w - 0.1 * grad, loss

    w = jnp.zeros(x.shape[1])
    for _ in range(steps):
        w, loss = step(w)  # allow: JAX1
    return w, loss


# --- proof ---
import io

out = io.StringIO()
fit(jnp.eye(3), jnp.ones(3), out)
rows = out.getvalue().splitlines()
assert len(rows) == 1 and "Tracer" in rows[0]
