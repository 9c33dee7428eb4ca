"""The learning rate decays with elapsed time, but the clock is read only while tracing."""
from time import monotonic

import jax
import jax.numpy as jnp


class Budget:
    def __init__(self, seconds):
        self.seconds = seconds
        self.started = monotonic()

    @property
    def remaining(self):
        return max(0.0, 1.0 - (monotonic() - self.started) / self.seconds)  # expect: JAX1


def build_optimiser(objective, peak_lr, seconds):
    budget = Budget(seconds)

    @jax.jit
    def descend(x):  # allow: JAX1
        lr = peak_lr * budget.remaining  # allow: JAX1
        return x - lr * jax.grad(objective)(x), lr

    return descend


# --- proof ---
import time

step = build_optimiser(lambda x: jnp.sum(x**2), 0.1, 300.0)
x, first = step(jnp.ones(2))
time.sleep(0.1)
x, second = step(x)
assert first == second > 0
