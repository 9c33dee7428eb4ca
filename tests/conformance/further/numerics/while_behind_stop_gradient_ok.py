"""No tangent enters the while_loop, so reverse mode works."""
import jax
import jax.numpy as jnp
from jax import lax


def halvings(norm):
    return lax.while_loop(lambda scale: scale * norm > 1, lambda scale: scale / 2, 1.0)


def loss(w):
    scale = halvings(lax.stop_gradient(jnp.abs(w).max()))
    return lax.fori_loop(0, w.shape[0], lambda i, total: total + scale * w[i], 0.0)


def main():
    return jax.jit(jax.grad(loss))(jnp.array([3.0, 1.0]))


# --- proof ---
assert main().tolist() == [0.25, 0.25]
