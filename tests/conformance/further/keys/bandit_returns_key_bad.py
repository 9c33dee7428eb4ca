"""A bandit pull draws from its key and hands the same key back as the next one."""
import jax
import jax.numpy as jnp

PAYOUTS = jnp.array([0.1, 0.5, 0.9])


def pull(rng, arm):
    reward = PAYOUTS[arm] + jax.random.normal(rng)  # allow: JAX2
    return rng, reward  # expect: JAX2


def main():
    rng = jax.random.PRNGKey(21)
    rewards = []
    for _ in range(6):
        rng, reward = pull(rng, 1)  # allow: JAX2
        rewards.append(float(reward))
    return rewards


# --- proof ---
assert len(set(main())) == 1
