"""The batched step broadcasts one key, so all the environments feel the same gust."""
import jax
import jax.numpy as jnp

from hover import Hover


class VecEnv:
    def __init__(self, env):
        self._step = jax.vmap(env.step, in_axes=(None, 0, 0))  # allow: JAX2

    def step(self, key, states, actions):
        return self._step(key, states, actions)  # allow: JAX2


def collect(key, num_envs, horizon):
    envs = VecEnv(Hover(wind=0.3))  # allow: JAX2
    heights = jnp.zeros(num_envs)
    for step_key in jax.random.split(key, horizon):
        heights, reward = envs.step(step_key, heights, -0.5 * heights)  # allow: JAX2
    return heights, reward


# --- proof ---
heights, _ = collect(jax.random.key(0), 4, 3)
assert len(set(heights.tolist())) == 1
