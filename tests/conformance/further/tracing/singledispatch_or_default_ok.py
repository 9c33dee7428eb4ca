"""The weight is an unpassed default, so `or` sees None."""
import functools

import jax
import jax.numpy as jnp


@functools.singledispatch
def total(tree, weight):
    return (weight or 1.0) * jnp.sum(tree)


@total.register
def _(tree: dict, weight):
    return sum(total(v, weight) for v in tree.values())


@jax.jit
def penalty(params, weight=None):
    return total(params, weight)


def main():
    params = {"a": jnp.ones(2), "b": {"c": jnp.ones(1)}}
    return 0.1 * penalty(params)


# --- proof ---
out = main()
assert jnp.isclose(out, 0.3)
