"""The dropout key in a TrainState is spent on each step and never replaced."""
import flax.linen as nn
import jax
import jax.numpy as jnp
import optax
from flax.training import train_state


class State(train_state.TrainState):
    dropout_key: jax.Array


class Head(nn.Module):
    @nn.compact
    def __call__(self, x):
        return nn.Dropout(0.5, deterministic=False)(nn.Dense(32)(x))  # allow: JAX2


@jax.jit
def train_step(state, x):
    key = state.dropout_key  # allow: JAX2

    def loss(params):
        out = state.apply_fn({"params": params}, x, rngs={"dropout": key})  # expect: JAX2
        return jnp.mean(out**2), out == 0

    grads, dropped = jax.grad(loss, has_aux=True)(state.params)  # allow: JAX2
    return state.apply_gradients(grads=grads), dropped  # allow: JAX2


def main():
    params_key, init_key, dropout_key = jax.random.split(jax.random.key(0), 3)
    model, x = Head(), jnp.ones(4)
    params = model.init({"params": params_key, "dropout": init_key}, x)["params"]
    state = State.create(
        apply_fn=model.apply, params=params, tx=optax.sgd(0.01), dropout_key=dropout_key
    )
    masks = []
    for _ in range(3):
        state, dropped = train_step(state, x)  # allow: JAX2
        masks.append(dropped)
    return masks


# --- proof ---
masks = {tuple(mask.tolist()) for mask in main()}
assert len(masks) == 1
