"""Two calls pass the same name, which is split again between them."""
import jax.numpy as jnp
from jax import random as jrd


def squashed_sample(params, obs, seed):
    mean = obs @ params["w"]
    eps = jrd.normal(seed, mean.shape)
    return jnp.tanh(mean + jnp.exp(params["log_std"]) * eps)


def actions_for_update(rng, params, batch):
    def fresh():
        nonlocal rng
        rng, sub = jrd.split(rng)
        return sub

    actor_key = fresh()
    action = squashed_sample(params, batch["obs"], seed=actor_key)
    actor_key = fresh()
    next_action = squashed_sample(params, batch["next_obs"], seed=actor_key)
    return rng, action, next_action


# --- proof ---
params = {"w": jnp.zeros((3, 2)), "log_std": jnp.zeros(2)}
batch = {"obs": jnp.ones((4, 3)), "next_obs": jnp.zeros((4, 3))}
_, action, next_action = actions_for_update(jrd.key(0), params, batch)
assert not jnp.array_equal(action, next_action)
