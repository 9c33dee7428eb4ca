"""The partial here is the pytree one from jax.tree_util, so it may be traced."""
import functools

import jax
import jax.numpy as jnp
from jax.tree_util import Partial as partial


def soft_threshold(x, step, strength):
    return jnp.sign(x) * jnp.maximum(jnp.abs(x) - step * strength, 0.0)


@functools.partial(jax.jit, static_argnames=("iterations",))
def ista(design, target, prox, iterations=50):
    step = 1.0 / jnp.sum(design**2)

    def body(_, x):
        return prox(x - step * design.T @ (design @ x - target), step)

    return jax.lax.fori_loop(0, iterations, body, jnp.zeros(design.shape[1]))


def lasso_path(design, target, strengths=(0.01, 0.1, 1.0)):
    path = []
    for strength in strengths:
        prox = partial(soft_threshold, strength=strength)
        path.append(ista(design, target, prox))
    return jnp.stack(path)


# --- proof ---
assert jnp.allclose(lasso_path(jnp.eye(3), jnp.ones(3))[:, 0], jnp.array([0.99, 0.9, 0.0]), atol=1e-3)
assert ista._cache_size() == 1
