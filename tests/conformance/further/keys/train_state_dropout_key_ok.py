"""The dropout key in the TrainState never changes, but the step number is folded in."""
import flax.linen as nn
import jax
import jax.numpy as jnp
import optax
from flax.training import train_state


class TrainState(train_state.TrainState):
    dropout_key: jax.Array


class Tagger(nn.Module):
    @nn.compact
    def __call__(self, x, training):
        return nn.Dense(1)(nn.Dropout(0.5)(x, deterministic=not training))


@jax.jit
def train_step(state, x, y):
    rngs = {"dropout": jax.random.fold_in(state.dropout_key, state.step)}

    def loss_fn(params):
        logits = state.apply_fn({"params": params}, x, training=True, rngs=rngs)
        return optax.sigmoid_binary_cross_entropy(logits, y).mean()

    grads = jax.grad(loss_fn)(state.params)
    return state.apply_gradients(grads=grads), grads


def main():
    params_key, dropout_key = jax.random.split(jax.random.key(0))
    model, x, y = Tagger(), jnp.ones((1, 32)), jnp.ones((1, 1))
    params = model.init(params_key, x, training=False)["params"]
    state = TrainState.create(
        apply_fn=model.apply, params=params, tx=optax.sgd(0.01), dropout_key=dropout_key
    )
    history = []
    for _ in range(3):
        state, grads = train_step(state, x, y)
        history.append(grads)
    return history


# --- proof ---
masks = {tuple((g["Dense_0"]["kernel"][:, 0] == 0).tolist()) for g in main()}
assert len(masks) == 3
