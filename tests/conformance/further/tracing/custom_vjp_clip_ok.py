"""The backward rule converts and branches on its non-differentiable setting only."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def clip_gradient(limit, x):
    return x


def forward(limit, x):
    return x, None


def backward(limit, _, cotangent):
    if limit <= 0:
        return (cotangent,)
    norm, limit = jnp.linalg.norm(cotangent), float(limit)
    return (cotangent * jnp.minimum(1.0, limit / norm),)


clip_gradient.defvjp(forward, backward)


@jax.jit
def slope(x):
    return jax.grad(lambda x: 0.5 * jnp.sum(clip_gradient(1, x) ** 2))(x)


def main():
    return slope(jnp.array([3.0, 4.0]))


# --- proof ---
assert jnp.allclose(main(), jnp.array([0.6, 0.8]))
