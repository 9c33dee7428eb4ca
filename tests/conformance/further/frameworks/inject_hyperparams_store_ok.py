"""The injected hyperparameters are a dict that is set and carried on."""
from functools import partial
import jax
import optax


def make_optimiser():
    return optax.inject_hyperparams(optax.sgd)(learning_rate=1.0)


@partial(jax.jit, static_argnums=0)
def step(tx, params, state, grads, rate):
    state.hyperparams["learning_rate"] = rate
    updates, *carried = tx.update(grads, state, params)
    return optax.apply_updates(params, updates), *carried


# --- proof ---
import jax.numpy as jnp
tx, params = make_optimiser(), jnp.zeros(1)
state = tx.init(params)
for rate in (0.5, 0.25):
    params, state = step(tx, params, state, jnp.ones(1), rate)
assert params.tolist() == [-0.75] and state.count == 2
