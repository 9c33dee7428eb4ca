"""After a partial, the static position is counted from the end."""
from functools import partial

import jax
from jax import lax


def unroll(dynamics, state, horizon):
    return lax.scan(lambda s, _: (dynamics(s), s), state, length=horizon)[1]


def logistic(population):
    return 3.2 * population * (1 - population)


def main():
    forecast = jax.jit(partial(unroll, logistic), static_argnums=-1)
    return forecast(0.4, 5)


# --- proof ---
assert main().shape == (5,)
