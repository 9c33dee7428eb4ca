"""The backward rule of a gradient clip tests the cotangent's norm under jit."""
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
    scale = limit / norm if norm > limit else 1.0  # expect: JAX3
    return (g * scale,)


clip_gradient.defvjp(_forward, _backward)


@jax.jit
def sensitivity(x):
    return jax.grad(lambda v: jnp.sum(clip_gradient(1.0, v) ** 2))(x)  # allow: JAX3


def main():
    return sensitivity(jnp.array([3.0, 4.0]))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
