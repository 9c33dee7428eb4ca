"""The donated buffer's name is rebound in the same tuple assignment."""
from functools import partial
import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnames="previous")
def leapfrog(previous, current):
    return 2 * current - previous


def propagate(start, velocity, steps):
    previous, current = jnp.copy(start), start + velocity
    for _ in range(steps):
        previous, current = current, leapfrog(previous, current)
    return current - start, current - previous


# --- proof ---
moved, speed = propagate(jnp.zeros(2), jnp.ones(2), 3)
assert moved.tolist() == [4, 4] and speed.tolist() == [1, 1]
