"""A dict of hyperparameters is forwarded to a static parameter."""
from functools import partial

import jax
import jax.numpy as jnp

DEFAULTS = {"order": 2, "normalise": True}


@partial(jax.jit, static_argnums=1)
def moments(returns, options):  # allow: JAX6
    order, normalise = options["order"], options["normalise"]
    value = jnp.mean(returns**order)
    return value / returns.std() ** order if normalise else value


def risk(returns, **overrides):
    return moments(returns, {**DEFAULTS, **overrides})  # expect: JAX6


def main():
    return risk(jnp.array([-1.0, 1.0]), order=4)  # allow: JAX6


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Non-hashable static"):
    main()
