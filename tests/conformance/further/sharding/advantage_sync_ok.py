"""The same learner runs under pmap and under plain jit; its axis list matches each."""
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Rollout(NamedTuple):
    features: jax.Array
    returns: jax.Array


def get_learner_fn(lr, distributed):
    def critic_loss(w, traj):
        return jnp.mean((traj.features @ w - traj.returns) ** 2)

    def update(w, traj):
        grads = jax.grad(critic_loss)(w, traj)
        grads = jax.lax.pmean(grads, axis_name="batch")
        if distributed:
            grads = jax.lax.pmean(grads, axis_name="device")
        return w - lr * grads

    return jax.vmap(update, axis_name="batch")


def main():
    n = jax.local_device_count()
    learn = jax.pmap(get_learner_fn(0.1, True), axis_name="device")
    debug = jax.jit(get_learner_fn(0.1, False))
    many = learn(jnp.zeros((n, 2, 3)), Rollout(jnp.ones((n, 2, 5, 3)), jnp.ones((n, 2, 5))))
    one = debug(jnp.zeros((2, 3)), Rollout(jnp.ones((2, 5, 3)), jnp.ones((2, 5))))
    return many, one


# --- proof ---
import numpy as np

many, one = main()
assert np.allclose(np.asarray(many)[0], one)
