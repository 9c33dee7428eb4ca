"""The schedule reads the clock in the argument list of the jitted call, on the host."""
from time import monotonic

import jax
import jax.numpy as jnp


class Budget:
    def __init__(self, seconds):
        self.seconds = seconds
        self.started = monotonic()

    @property
    def remaining(self):
        return max(0.0, 1.0 - (monotonic() - self.started) / self.seconds)


def build_optimiser(objective, peak_lr, seconds):
    budget = Budget(seconds)

    @jax.jit
    def descend(x, remaining):
        lr = peak_lr * remaining
        return x - lr * jax.grad(objective)(x), lr

    def step(x):
        return descend(x, budget.remaining)

    return step


# --- proof ---
import time

step = build_optimiser(lambda x: jnp.sum(x**2), 0.1, 300.0)
x, first = step(jnp.ones(2))
time.sleep(0.1)
x, second = step(x)
assert first > second
