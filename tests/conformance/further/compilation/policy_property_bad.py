"""A property jits a new partial each time the episode loop reads it."""
from functools import partial

import jax
import jax.numpy as jnp


def greedy(table, state, temperature):
    return jnp.argmax(table[state] / temperature)


class Agent:
    def __init__(self, table):
        self.table = table

    @property
    def policy(self):
        return jax.jit(partial(greedy, temperature=0.5))  # expect: JAX6


def main():
    agent, state = Agent(jnp.eye(3)), jnp.int32(0)
    for _ in range(4):
        state = (agent.policy(agent.table, state) + 1) % 3  # allow: JAX6
    return state


# --- proof ---
traces, original = [], greedy
greedy = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 4
