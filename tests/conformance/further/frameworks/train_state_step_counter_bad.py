"""A field of a TrainState subclass is incremented in place."""
import jax.numpy as jnp
import optax
from flax.training import train_state


class State(train_state.TrainState):
    epoch: int = 0


def finish_epoch(state):
    state.epoch += 1  # expect: JAX8
    return state


def main():
    state = State.create(apply_fn=jnp.dot, params={"w": jnp.ones(2)}, tx=optax.sgd(0.1))
    return finish_epoch(state)  # allow: JAX8


# --- proof ---
import dataclasses

import pytest

with pytest.raises(dataclasses.FrozenInstanceError):
    main()
