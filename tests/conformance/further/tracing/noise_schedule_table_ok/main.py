"""The schedule's NumPy table is converted by a property before the traced timestep indexes it."""
import jax
import jax.numpy as jnp

from schedules import Linear


def make_noiser(schedule):
    def add_noise(x, t, eps):
        signal = schedule.signal_at(t)
        return jnp.sqrt(signal) * x + jnp.sqrt(1 - signal) * eps

    return jax.jit(add_noise)


def main():
    add_noise = make_noiser(Linear(steps=10))
    return add_noise(jnp.ones(3), 4, jnp.zeros(3))


# --- proof ---
assert 0.9 < main()[0] < 1.0
