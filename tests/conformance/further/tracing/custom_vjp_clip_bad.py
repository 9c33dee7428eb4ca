"""The backward rule of a gradient clip converts the cotangent's norm to a float, under jit."""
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
    norm = float(jnp.linalg.norm(cotangent))  # expect: JAX3
    return (cotangent * jnp.minimum(1.0, limit / norm),)


clip_gradient.defvjp(forward, backward)  # allow: JAX3


@jax.jit
def slope(x):
    return jax.grad(lambda x: 0.5 * jnp.sum(clip_gradient(1, x) ** 2))(x)  # allow: JAX3


def main():
    return slope(jnp.array([3.0, 4.0]))  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.ConcretizationTypeError):
    main()
