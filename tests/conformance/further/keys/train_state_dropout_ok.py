"""The dropout key in the TrainState is never replaced, but the step number is folded in."""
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
        return nn.Dropout(0.5, deterministic=False)(nn.Dense(32)(x))


@jax.jit
def train_step(state, x):
    key = jax.random.fold_in(state.dropout_key, state.step)

    def loss(params):
        out = state.apply_fn({"params": params}, x, rngs={"dropout": key})
        return jnp.mean(out**2), out == 0

    grads, dropped = jax.grad(loss, has_aux=True)(state.params)
    return state.apply_gradients(grads=grads), dropped


def main():
    params_key, init_key, dropout_key = jax.random.split(jax.random.key(0), 3)
    model, x = Head(), jnp.ones(4)
    params = model.init({"params": params_key, "dropout": init_key}, x)["params"]
    state = State.create(
        apply_fn=model.apply, params=params, tx=optax.sgd(0.01), dropout_key=dropout_key
    )
    masks = []
    for _ in range(3):
        state, dropped = train_step(state, x)
        masks.append(dropped)
    return masks


# --- proof ---
masks = {tuple(mask.tolist()) for mask in main()}
assert len(masks) == 3
