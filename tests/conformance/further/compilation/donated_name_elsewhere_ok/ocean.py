import functools

import jax
import jax.numpy as jnp


def scoped(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        with jax.named_scope(function.__name__):
            return function(*args, **kwargs)

    return wrapper


@scoped
def advect(salinity, courant):
    return salinity - courant * (salinity - jnp.roll(salinity, 1))
