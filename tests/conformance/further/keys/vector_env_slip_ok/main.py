"""The key is broadcast, but each lane folds in its own axis index before stepping."""
import jax
import jax.numpy as jnp

from hover import Hover


class VecEnv:
    def __init__(self, env):
        def lane_step(key, state, action):
            return env.step(jax.random.fold_in(key, jax.lax.axis_index("env")), state, action)

        self._step = jax.vmap(lane_step, in_axes=(None, 0, 0), axis_name="env")

    def step(self, key, states, actions):
        return self._step(key, states, actions)


def collect(key, num_envs, horizon):
    envs = VecEnv(Hover(wind=0.3))
    heights = jnp.zeros(num_envs)
    for step_key in jax.random.split(key, horizon):
        heights, reward = envs.step(step_key, heights, -0.5 * heights)
    return heights, reward


# --- proof ---
heights, _ = collect(jax.random.key(0), 4, 3)
assert len(set(heights.tolist())) == 4
