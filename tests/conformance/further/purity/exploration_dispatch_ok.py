"""The name `random` is jax.random here, and the host draw only picks the strategy outside jit."""
import random as host_random

import jax
import jax.numpy as jnp
from jax import random


def greedy(values, key):
    return jnp.argmax(values)


def softened(values, key):
    jitter = random.normal(key, (len(values),))
    return jnp.argmax(values + jitter)


STRATEGIES = {"greedy": greedy, "softened": softened}


def make_actor(name):
    choose = STRATEGIES[name]
    return jax.jit(lambda table, state, key: choose(table[state], key))


def main():
    act = make_actor(host_random.choices(list(STRATEGIES), weights=[0, 1])[0])
    table = jnp.zeros((4, 50))
    return [int(act(table, 2, key)) for key in jax.random.split(jax.random.key(0), 12)]


# --- proof ---
assert len(set(main())) > 5
