"""The agent adds to an entry of the dict itself, which rebinds it."""
import jax
import jax.numpy as jnp


class Agent:
    def __init__(self, states, actions):
        self.tables = {name: jnp.zeros((states, actions)) for name in ("value", "visits")}

    def record(self, state, action):
        rows, columns = self.tables["visits"].shape
        self.tables["visits"] += jnp.outer(
            jax.nn.one_hot(state, rows), jax.nn.one_hot(action, columns)
        )

    def policy(self):
        return jax.nn.softmax(self.tables["value"] + 1 / (1 + self.tables["visits"]))


def main():
    agent = Agent(3, 2)
    agent.record(1, 0)
    return agent.policy()


# --- proof ---
assert main()[1, 0] < main()[1, 1]
