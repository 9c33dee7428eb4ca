"""A scan body computes the updated parameters and carries the old ones."""
import jax
import jax.numpy as jnp
import optax
from jax import lax


def fit(loss, params, steps):
    tx = optax.rmsprop(0.1)

    def body(carry, _):
        params, state = carry
        value, grads = jax.value_and_grad(loss)(params)
        updates, state = tx.update(grads, state)
        new_params = optax.apply_updates(params, updates)  # expect: JAX8
        return (params, state), value  # allow: JAX8

    (params, _), history = lax.scan(body, (params, tx.init(params)), length=steps)
    return params, history


def main():
    return fit(lambda rate: (rate - 2.0) ** 2, jnp.zeros(()), 3)[0]


# --- proof ---
assert main() == 0.0
