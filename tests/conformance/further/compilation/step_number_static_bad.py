"""The step number reaches a static parameter through a method."""
from functools import partial

import jax
import jax.numpy as jnp


def blend(average, value, weight):
    return average + weight * (value - average)


@partial(jax.jit, static_argnames="step")
def accumulate(average, value, step):  # allow: JAX6
    return blend(average, value, 1.0 if step < 2 else 0.1)


class Monitor:
    def __init__(self):
        self.average = jnp.zeros(2)

    def record(self, step, value):
        self.average = accumulate(self.average, value, step=step)  # expect: JAX6


def main(steps=20):
    monitor = Monitor()
    for step in range(steps):
        monitor.record(step, jnp.ones(2))  # allow: JAX6
    return monitor.average


# --- proof ---
traces, original = [], blend
blend = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 20
