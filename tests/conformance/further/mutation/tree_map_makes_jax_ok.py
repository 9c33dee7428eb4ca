"""device_get turns the buffers back to NumPy, and they are copied."""
import jax
import jax.numpy as jnp
import numpy as np


def allocate(n):
    host = {"obs": np.zeros((n, 2)), "reward": np.zeros(n)}
    return jax.tree.map(jnp.asarray, host)


def first_reward(value):
    store = allocate(4)
    store = jax.tree.map(np.array, jax.device_get(store))
    store["reward"][0] = value
    return store


# --- proof ---
out = first_reward(2.0)
assert out["reward"][0] == 2
