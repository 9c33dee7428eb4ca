"""A schedule branches on the count that Optax passes under jit."""
import jax
import optax

from schedules import warmup

tx = optax.chain(optax.clip(1.0), optax.scale_by_learning_rate(warmup(1.0, 4)))  # allow: JAX3


@jax.jit
def step(w, grads, state):
    updates, state = tx.update(grads, state, w)  # allow: JAX3
    return optax.apply_updates(w, updates), state


# --- proof ---
import jax.numpy as jnp
import pytest

w = jnp.ones(1)
with pytest.raises(jax.errors.TracerBoolConversionError):
    step(w, w, tx.init(w))
