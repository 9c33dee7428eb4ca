"""A helper adds to its array parameter with += and returns nothing."""
import jax
import jax.numpy as jnp

GRAVITY = jnp.array([0.0, -10.0])


def kick(velocity: jax.Array, dt: float):
    velocity += GRAVITY * dt  # expect: JAX4


def main():
    position, velocity = jnp.zeros(2), jnp.array([1.0, 0.0])
    for _ in range(5):
        kick(velocity, 0.1)  # allow: JAX4
        position += 0.1 * velocity
    return position


# --- proof ---
assert main()[1] == 0
