"""A NumPy buffer becomes a JAX array in tree.map and is then assigned to."""
import jax
import jax.numpy as jnp
import numpy as np


def allocate(n):
    host = {"obs": np.zeros((n, 2)), "reward": np.zeros(n)}
    return jax.tree.map(jnp.asarray, host)


def first_reward(value):
    store = allocate(4)
    store["reward"][0] = value  # expect: JAX4
    return store


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    first_reward(2.0)
