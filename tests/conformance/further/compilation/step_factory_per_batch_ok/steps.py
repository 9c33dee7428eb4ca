import functools

import jax
import jax.numpy as jnp


def hinge(weights, batch):
    return jnp.maximum(0.0, 1.0 - batch @ weights).mean()


@functools.lru_cache(maxsize=None)
def make_step(rate):
    def step(weights, batch):
        return weights - rate * jax.grad(hinge)(weights, batch)

    return jax.jit(step)
