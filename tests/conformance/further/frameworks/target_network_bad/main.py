"""The target network is synced by assigning to a field of a TrainState subclass."""
import jax
import jax.numpy as jnp

from agent import create_agent


@jax.jit
def td_step(state, obs, reward, next_obs):
    target = reward + 0.9 * state.apply_fn(state.target_params, next_obs).max(axis=-1)
    grads = jax.grad(lambda p: jnp.mean((state.apply_fn(p, obs)[:, 0] - target) ** 2))(state.params)
    return state.apply_gradients(grads=grads)


def train(obs, reward, next_obs, steps=4, sync_every=2):
    state = create_agent(obs.shape[1], 2)
    for step in range(1, steps + 1):
        state = td_step(state, obs, reward, next_obs)
        if step % sync_every == 0:
            state.target_params = state.params  # expect: JAX8
    return state


# --- proof ---
import dataclasses
import pytest

with pytest.raises(dataclasses.FrozenInstanceError):
    train(jnp.eye(3), jnp.ones(3), jnp.eye(3))
