"""The key made for the next action is never read; its sibling is used a second time."""
import jax.numpy as jnp
from jax import random as jrd


def squashed_sample(params, obs, seed):
    mean = obs @ params["w"]
    eps = jrd.normal(seed, mean.shape)  # allow: JAX2
    return jnp.tanh(mean + jnp.exp(params["log_std"]) * eps)


def actions_for_update(rng, params, batch):
    rng, actor_key, target_key = jrd.split(rng, 3)  # allow: JAX2
    action = squashed_sample(params, batch["obs"], seed=actor_key)  # allow: JAX2
    next_action = squashed_sample(params, batch["next_obs"], seed=actor_key)  # expect: JAX2
    return rng, action, next_action


# --- proof ---
params = {"w": jnp.zeros((3, 2)), "log_std": jnp.zeros(2)}
batch = {"obs": jnp.ones((4, 3)), "next_obs": jnp.zeros((4, 3))}
_, action, next_action = actions_for_update(jrd.key(0), params, batch)
assert jnp.array_equal(action, next_action)
