"""Builtin all() runs over a generator of traced finiteness checks."""
import jax
import jax.numpy as jnp


def leaves_of(*trees):
    for tree in trees:
        yield from jax.tree.leaves(tree)


@jax.jit
def guarded_update(params, grads):
    healthy = all(jnp.isfinite(leaf).all() for leaf in leaves_of(params, grads))  # expect: JAX3
    return jax.tree.map(lambda p, g: jnp.where(healthy, p - g, p), params, grads)


def main():
    return guarded_update({"w": jnp.ones(2)}, {"w": jnp.array([0.5, jnp.nan])})  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerBoolConversionError):
    main()
