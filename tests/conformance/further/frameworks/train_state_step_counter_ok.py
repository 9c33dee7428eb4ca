"""The increment goes into a dict that the TrainState holds, which is not frozen."""
import jax.numpy as jnp
import optax
from flax.training import train_state


class State(train_state.TrainState):
    counters: dict


def finish_epoch(state):
    state.counters["epoch"] += 1
    return state


def main():
    state = State.create(
        apply_fn=jnp.dot, params={"w": jnp.ones(2)}, tx=optax.sgd(0.1), counters={"epoch": 0}
    )
    return finish_epoch(state)


# --- proof ---
assert main().counters == {"epoch": 1}
