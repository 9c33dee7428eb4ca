"""Only a flag derived from the step number is static, and it takes two values."""
from functools import partial

import jax
import jax.numpy as jnp


def blend(average, value, weight):
    return average + weight * (value - average)


@partial(jax.jit, static_argnames="warming")
def accumulate(average, value, warming):
    return blend(average, value, 1.0 if warming else 0.1)


class Monitor:
    def __init__(self):
        self.average = jnp.zeros(2)

    def record(self, step, value):
        self.average = accumulate(self.average, value, warming=step < 2)


def main(steps=20):
    monitor = Monitor()
    for step in range(steps):
        monitor.record(step, jnp.ones(2))
    return monitor.average


# --- proof ---
traces, original = [], blend
blend = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 2
