"""The schedule branches on a closed-over setting."""
import jax
import optax

from schedules import warmup

tx = optax.chain(optax.clip(1.0), optax.scale_by_learning_rate(warmup(1.0, 4)))


@jax.jit
def step(w, grads, state):
    updates, state = tx.update(grads, state, w)
    return optax.apply_updates(w, updates), state


# --- proof ---
import jax.numpy as jnp

w = jnp.ones(1)
out = step(w, w, tx.init(w))
assert out[0][0] == 0.75
