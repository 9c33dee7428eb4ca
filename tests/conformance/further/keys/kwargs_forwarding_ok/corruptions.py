import jax
import jax.numpy as jnp

_STAGES = {}


def stage(name):
    def register(function):
        _STAGES[name] = function
        return function

    return register


def get(name):
    return _STAGES[name]


@stage("mask")
def mask(tokens, *, key, rate):
    return jnp.where(jax.random.bernoulli(key, rate, tokens.shape), 0, tokens)


@stage("swap")
def swap(tokens, *, key, rate):
    return jnp.where(jax.random.bernoulli(key, rate, tokens.shape), 1, tokens)


@stage("shift")
def shift(tokens, **unused):
    return jnp.roll(tokens, 1)
