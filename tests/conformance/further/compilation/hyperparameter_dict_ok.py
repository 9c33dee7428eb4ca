"""The dict of hyperparameters is spread over static keywords."""
from functools import partial

import jax
import jax.numpy as jnp

DEFAULTS = {"order": 2, "normalise": True}


@partial(jax.jit, static_argnames=("order", "normalise"))
def moments(returns, order, normalise):
    value = jnp.mean(returns**order)
    return value / returns.std() ** order if normalise else value


def risk(returns, **overrides):
    return moments(returns, **{**DEFAULTS, **overrides})


def main():
    return risk(jnp.array([-1.0, 1.0]), order=4)


# --- proof ---
assert main() == 1.0
