import jax
from flax.training import train_state


class QState(train_state.TrainState):
    target_params: dict


@jax.jit
def td_step(state: QState, obs, reward, next_obs):
    target = reward + 0.9 * state.apply_fn(state.target_params, next_obs)
    grads = jax.grad(lambda p: ((state.apply_fn(p, obs) - target) ** 2).mean())(state.params)
    return state.apply_gradients(grads=grads)


class Slot:
    def __init__(self, state):
        self.current = state

    def replace(self, **changes):
        self.current = self.current.replace(**changes)
