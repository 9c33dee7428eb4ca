"""The backward rule tests only its non-differentiable argument."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def clip_gradient(limit, x):
    return x


def _forward(limit, x):
    return x, None


def _backward(limit, _, g):
    norm = jnp.linalg.norm(g)
    scale = limit / jnp.maximum(norm, limit) if limit > 0 else 1.0
    return (g * scale,)


clip_gradient.defvjp(_forward, _backward)


@jax.jit
def sensitivity(x):
    return jax.grad(lambda v: jnp.sum(clip_gradient(1.0, v) ** 2))(x)


def main():
    return sensitivity(jnp.array([3.0, 4.0]))


# --- proof ---
assert jnp.allclose(main(), jnp.array([0.6, 0.8]))
