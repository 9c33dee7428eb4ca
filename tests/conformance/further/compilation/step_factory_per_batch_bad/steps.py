import jax
import jax.numpy as jnp


def hinge(weights, batch):
    return jnp.maximum(0.0, 1.0 - batch @ weights).mean()


def make_step(rate):
    def step(weights, batch):  # allow: JAX6
        return weights - rate * jax.grad(hinge)(weights, batch)

    return jax.jit(step)  # allow: JAX6
