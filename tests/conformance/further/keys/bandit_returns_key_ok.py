"""The pull draws from the subkey and returns the other half of the split."""
import jax
import jax.numpy as jnp

PAYOUTS = jnp.array([0.1, 0.5, 0.9])


def pull(rng, arm):
    rng, draw = jax.random.split(rng)
    reward = PAYOUTS[arm] + jax.random.normal(draw)
    return rng, reward


def main():
    rng = jax.random.PRNGKey(21)
    rewards = []
    for _ in range(6):
        rng, reward = pull(rng, 1)
        rewards.append(float(reward))
    return rewards


# --- proof ---
assert len(set(main())) == 6
