"""An agent adds to an entry of a JAX table kept in a dict attribute."""
import jax
import jax.numpy as jnp


class Agent:
    def __init__(self, states, actions):
        self.tables = {name: jnp.zeros((states, actions)) for name in ("value", "visits")}

    def record(self, state, action):
        self.tables["visits"][state, action] += 1  # expect: JAX4

    def policy(self):
        return jax.nn.softmax(self.tables["value"] + 1 / (1 + self.tables["visits"]))


def main():
    agent = Agent(3, 2)
    agent.record(1, 0)  # allow: JAX4
    return agent.policy()


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
