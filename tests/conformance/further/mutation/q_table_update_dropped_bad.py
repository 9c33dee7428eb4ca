"""A Q-learning agent calls .at[].add() and drops the result."""
from dataclasses import dataclass, field

import jax
import jax.numpy as jnp


@dataclass
class Agent:
    rate: float = 0.5
    q: jax.Array = field(default_factory=lambda: jnp.zeros((3, 2)))

    def learn(self, state, action, reward, next_state):
        surprise = reward + 0.9 * self.q[next_state].max() - self.q[state, action]
        self.q.at[state, action].add(self.rate * surprise)  # expect: JAX4


def main():
    agent = Agent()
    agent.learn(0, 1, 1.0, 2)
    return agent.q


# --- proof ---
assert not main().any()
