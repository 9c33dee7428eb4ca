"""The assigned TrainState is the project's own mutable dataclass around the Flax one."""
import jax
import jax.numpy as jnp

from agent import TrainState, create_agent


@jax.jit
def td_step(state, target_params, obs, reward, next_obs):
    target = reward + 0.9 * state.apply_fn(target_params, next_obs).max(axis=-1)
    grads = jax.grad(lambda p: jnp.mean((state.apply_fn(p, obs)[:, 0] - target) ** 2))(state.params)
    return state.apply_gradients(grads=grads)


def train(obs, reward, next_obs, steps=4, sync_every=2):
    state: TrainState = create_agent(obs.shape[1], 2)
    for step in range(1, steps + 1):
        state.online = td_step(state.online, state.target_params, obs, reward, next_obs)
        if step % sync_every == 0:
            state.target_params = state.online.params
    return state


# --- proof ---
assert train(jnp.eye(3), jnp.ones(3), jnp.eye(3)).target_params["w"][0, 0] > 0
