from typing import NamedTuple

import jax


class Town(NamedTuple):
    sick: jax.Array
    key: jax.Array


def exposures(town):
    return jax.random.bernoulli(town.key, 0.3, town.sick.shape)


def recoveries(town):
    return jax.random.uniform(town.key, town.sick.shape) < 0.3


@jax.jit
def one_day(town):
    today, tonight, tomorrow = jax.random.split(town.key, 3)
    town = town._replace(key=today)
    exposed = exposures(town)
    town = town._replace(key=tonight)
    recovered = recoveries(town)
    return Town((town.sick | exposed) & ~recovered, tomorrow), exposed, recovered
