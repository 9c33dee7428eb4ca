"""A registered overload takes `or` of a traced weight."""
import functools

import jax
import jax.numpy as jnp


@functools.singledispatch
def total(tree, weight):
    return (weight or 1.0) * jnp.sum(tree)  # expect: JAX3


@total.register
def _(tree: dict, weight):
    return sum(total(v, weight) for v in tree.values())  # allow: JAX3


@jax.jit
def penalty(params, weight=None):
    return total(params, weight)  # allow: JAX3


def main():
    params = {"a": jnp.ones(2), "b": {"c": jnp.ones(1)}}
    return penalty(params, weight=0.1)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
