"""The counts are a NumPy array updated by np.add.at, and a Ref takes the rewards."""
import jax
import jax.numpy as jnp
import numpy as np


class UCB:
    def __init__(self, n_arms):
        self.pulls = np.zeros(n_arms)
        self.totals = jax.new_ref(jnp.zeros(n_arms))

    def choose(self, t):
        n = self.pulls + 1e-3
        return int(jnp.argmax(self.totals[...] / n + jnp.sqrt(2 * jnp.log(t + 2.0) / n)))

    def observe(self, arm, reward):
        self.totals[arm] += reward
        np.add.at(self.pulls, arm, 1)


def main():
    payouts = [0.1, 0.9, 0.4]
    agent = UCB(len(payouts))
    for t in range(6):
        arm = agent.choose(t)
        agent.observe(arm, payouts[arm])
    return agent


# --- proof ---
agent = main()
assert agent.pulls.sum() == 6 and agent.totals[...].sum() > 0
