"""A proximal operator built with functools.partial is passed as a traced argument."""
from functools import partial

import jax
import jax.numpy as jnp


def soft_threshold(x, step, strength):
    return jnp.sign(x) * jnp.maximum(jnp.abs(x) - step * strength, 0.0)


@partial(jax.jit, static_argnames=("iterations",))
def ista(design, target, prox, iterations=50):  # allow: JAX6
    step = 1.0 / jnp.sum(design**2)

    def body(_, x):
        return prox(x - step * design.T @ (design @ x - target), step)

    return jax.lax.fori_loop(0, iterations, body, jnp.zeros(design.shape[1]))


def lasso_path(design, target, strengths=(0.01, 0.1, 1.0)):
    path = []
    for strength in strengths:
        prox = partial(soft_threshold, strength=strength)  # allow: JAX6
        path.append(ista(design, target, prox))  # expect: JAX6
    return jnp.stack(path)


# --- proof ---
import pytest

with pytest.raises(TypeError, match="partial"):
    lasso_path(jnp.eye(3), jnp.ones(3))
