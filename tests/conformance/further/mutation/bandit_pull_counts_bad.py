"""A method drops the result of .at[].add, so the pull counts stay at zero."""
import jax.numpy as jnp


class UCB:
    def __init__(self, n_arms):
        self.pulls = jnp.zeros(n_arms)
        self.totals = jnp.zeros(n_arms)

    def choose(self, t):
        n = self.pulls + 1e-3
        return int(jnp.argmax(self.totals[...] / n + jnp.sqrt(2 * jnp.log(t + 2.0) / n)))

    def observe(self, arm, reward):
        self.totals = self.totals.at[arm].add(reward)
        self.pulls.at[arm].add(1)  # expect: JAX4


def main():
    payouts = [0.1, 0.9, 0.4]
    agent = UCB(len(payouts))
    for t in range(6):
        arm = agent.choose(t)
        agent.observe(arm, payouts[arm])
    return agent


# --- proof ---
assert main().pulls.sum() == 0
