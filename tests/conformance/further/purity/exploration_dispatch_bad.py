"""A strategy picked from a table draws from the standard library's random module under jit."""
import random

import jax
import jax.numpy as jnp


def greedy(values, key):
    return jnp.argmax(values)


def softened(values, key):
    jitter = jnp.array([random.gauss(0.0, 1.0) for _ in range(len(values))])  # expect: JAX1
    return jnp.argmax(values + jitter)  # allow: JAX1


STRATEGIES = {"greedy": greedy, "softened": softened}


def make_actor(name):
    choose = STRATEGIES[name]
    return jax.jit(lambda table, state, key: choose(table[state], key))  # allow: JAX1


def main():
    act = make_actor("softened")  # allow: JAX1
    table = jnp.zeros((4, 50))
    return [int(act(table, 2, key)) for key in jax.random.split(jax.random.key(0), 12)]  # allow: JAX1


# --- proof ---
assert len(set(main())) == 1
