import dataclasses

import jax.numpy as jnp
import optax
from flax.training import train_state


@dataclasses.dataclass
class TrainState:
    online: train_state.TrainState
    target_params: dict


def q_values(params, obs):
    return obs @ params["w"]


def create_agent(obs_dim, n_actions):
    params = {"w": jnp.zeros((obs_dim, n_actions))}
    online = train_state.TrainState.create(apply_fn=q_values, params=params, tx=optax.adam(0.1))
    return TrainState(online, params)
