"""The state's key is never replaced, but a method folds the step count into it."""
import jax
import jax.numpy as jnp
import optax
from flax import linen as nn
from flax.training import train_state


class Regressor(nn.Module):
    @nn.compact
    def __call__(self, x, train):
        return nn.Dense(1)(nn.Dropout(0.5, deterministic=not train)(x))


class TrainState(train_state.TrainState):
    dropout_rng: jax.Array

    def rngs(self):
        return {"dropout": jax.random.fold_in(self.dropout_rng, self.step)}


def create_state(rng, x):
    init_rng, dropout_rng = jax.random.split(rng)
    model = Regressor()
    params = model.init(init_rng, x, train=False)
    return TrainState.create(apply_fn=model.apply, params=params, tx=optax.sgd(0.01), dropout_rng=dropout_rng)


@jax.jit
def train_step(state: TrainState, x, y):
    def loss_fn(params):
        pred = state.apply_fn(params, x, train=True, rngs=state.rngs())
        return jnp.mean((pred - y) ** 2)

    grads = jax.grad(loss_fn)(state.params)
    return state.apply_gradients(grads=grads), grads


def fit(rng, x, y, steps):
    state, history = create_state(rng, x), []
    for _ in range(steps):
        state, grads = train_step(state, x, y)
        history.append(grads)
    return state, history


# --- proof ---
_, history = fit(jax.random.key(0), jnp.ones((1, 16)), jnp.full((1, 1), 9.0), 3)
masks = {tuple((g["params"]["Dense_0"]["kernel"][:, 0] == 0).tolist()) for g in history}
assert len(masks) == 3
