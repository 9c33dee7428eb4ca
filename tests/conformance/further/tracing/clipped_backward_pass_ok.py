"""The backward rule chooses on a non-differentiable Python argument."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def clip_gradient(max_norm, x):
    return x


def _forward(max_norm, x):
    return x, None


def _backward(max_norm, _, g):
    norm = jnp.linalg.norm(g)
    scale = max_norm / jnp.maximum(norm, max_norm) if max_norm > 0 else 1.0
    return (scale * g,)


clip_gradient.defvjp(_forward, _backward)


def example_loss(w, x, y):
    return (clip_gradient(1.0, w) @ x - y) ** 2


@jax.jit
def per_example_grads(w, xs, ys):
    return jax.vmap(jax.grad(example_loss), in_axes=(None, 0, 0))(w, xs, ys)


def main():
    return per_example_grads(jnp.zeros(2), jnp.eye(2), jnp.array([5.0, 0.1]))


# --- proof ---
assert jnp.allclose(jnp.diag(main()), jnp.array([-1.0, -0.2]))
