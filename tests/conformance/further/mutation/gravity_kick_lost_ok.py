"""The helper adds with += and returns the array, which the caller keeps."""
import jax
import jax.numpy as jnp

GRAVITY = jnp.array([0.0, -10.0])


def kick(velocity: jax.Array, dt: float):
    velocity += GRAVITY * dt
    return velocity


def main():
    position, velocity = jnp.zeros(2), jnp.array([1.0, 0.0])
    for _ in range(5):
        velocity = kick(velocity, 0.1)
        position += 0.1 * velocity
    return position


# --- proof ---
assert jnp.isclose(main()[1], -1.5)
