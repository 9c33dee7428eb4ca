"""The list of regrets is stacked by another method before jnp.cumsum reads it."""
import jax
from jax import numpy as jnp


class Ledger:
    def __init__(self, arm_means):
        self.arm_means = arm_means
        self.regrets = []

    def record(self, arm):
        self.regrets.append(self.arm_means.max() - self.arm_means[arm])

    def close(self):
        self.regrets = jnp.stack(self.regrets)

    def curve(self):
        return jnp.cumsum(self.regrets)


def thompson(key, arm_means, rounds=5):
    ledger = Ledger(arm_means)
    wins, losses = jnp.ones_like(arm_means), jnp.ones_like(arm_means)
    for _ in range(rounds):
        key, choose, pull = jax.random.split(key, 3)
        arm = jnp.argmax(jax.random.beta(choose, wins, losses))
        reward = jax.random.bernoulli(pull, arm_means[arm]).astype(jnp.float32)
        wins, losses = wins.at[arm].add(reward), losses.at[arm].add(1 - reward)
        ledger.record(arm)
    ledger.close()
    return ledger.curve()


# --- proof ---
assert thompson(jax.random.key(0), jnp.array([0.2, 0.7])).shape == (5,)
