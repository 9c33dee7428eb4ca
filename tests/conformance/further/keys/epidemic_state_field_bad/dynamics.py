from typing import NamedTuple

import jax


class Town(NamedTuple):
    sick: jax.Array
    key: jax.Array


def exposures(town):
    return jax.random.bernoulli(town.key, 0.3, town.sick.shape)  # allow: JAX2


def recoveries(town):
    return jax.random.uniform(town.key, town.sick.shape) < 0.3  # allow: JAX2


@jax.jit
def one_day(town):
    today, tomorrow = jax.random.split(town.key)
    town = town._replace(key=today)
    exposed = exposures(town)  # allow: JAX2
    recovered = recoveries(town)  # expect: JAX2
    return Town((town.sick | exposed) & ~recovered, tomorrow), exposed, recovered
