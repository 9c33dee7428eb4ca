"""A TrainState carries functions and a static subclass field through jit and scan."""
import jax
import jax.numpy as jnp
import optax
from flax import struct
from flax.training import train_state


class State(train_state.TrainState):
    inner_steps: int = struct.field(pytree_node=False, default=2)


@jax.jit
def fit(state, x):
    def one(state, _):
        grads = jax.grad(lambda p: state.apply_fn(p, x) ** 2)(state.params)
        return state.apply_gradients(grads=grads), None

    return jax.lax.scan(one, state, None, length=state.inner_steps)[0]


def main():
    state = State.create(apply_fn=lambda p, x: p["w"] * x, params={"w": jnp.array(4.0)}, tx=optax.sgd(0.25))
    return fit(state, 1.0)


# --- proof ---
state = main()
assert state.params["w"] == 1 and state.step == 2
