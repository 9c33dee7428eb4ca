"""The learner averages over two axes, but its inner vmap was given no axis name."""
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Rollout(NamedTuple):
    features: jax.Array
    returns: jax.Array


def get_learner_fn(lr):
    def critic_loss(w, traj):
        return jnp.mean((traj.features @ w - traj.returns) ** 2)

    def update(w, traj):
        grads = jax.grad(critic_loss)(w, traj)
        grads = jax.lax.pmean(grads, axis_name="batch")  # expect: JAX5
        grads = jax.lax.pmean(grads, axis_name="device")
        return w - lr * grads

    def learner(w, traj):
        return jax.vmap(update)(w, traj)  # allow: JAX5

    return learner


def main():
    n = jax.local_device_count()
    learn = jax.pmap(get_learner_fn(0.1), axis_name="device")  # allow: JAX5
    traj = Rollout(jnp.ones((n, 2, 5, 3)), jnp.ones((n, 2, 5)))
    return learn(jnp.zeros((n, 2, 3)), traj)  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(NameError, match="unbound axis name: batch"):
    main()
