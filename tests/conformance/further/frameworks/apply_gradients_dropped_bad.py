"""apply_gradients is called as if it changed the TrainState in place."""
import flax.linen as nn
import jax
import jax.numpy as jnp
import optax
from flax.training.train_state import TrainState


def fit(state, x):
    for _ in range(2):
        grads = jax.grad(lambda p: jnp.sum(state.apply_fn(p, x) ** 2))(state.params)
        state.apply_gradients(grads=grads)  # expect: JAX8|JAX4
    return state


def main():
    model, x = nn.Dense(1), jnp.ones(2)
    params = model.init(jax.random.key(0), x)
    return fit(TrainState.create(apply_fn=model.apply, params=params, tx=optax.sgd(0.1)), x)


# --- proof ---
assert main().step == 0
