"""A partial binds the first parameter, and the static position was not shifted."""
from functools import partial

import jax
from jax import lax


def unroll(dynamics, state, horizon):
    return lax.scan(lambda s, _: (dynamics(s), s), state, length=horizon)[1]


def logistic(population):
    return 3.2 * population * (1 - population)


def main():
    forecast = jax.jit(partial(unroll, logistic), static_argnums=2)  # expect: JAX6
    return forecast(0.4, 5)  # allow: JAX6


# --- proof ---
import pytest

with pytest.raises(ValueError, match="static_argnums"):
    main()
