"""`+=` on an array parameter rebinds a local, so the kick never reaches the caller."""
import jax
import jax.numpy as jnp


@jax.jit
def acceleration(position):
    return -position / jnp.linalg.norm(position) ** 3


def kick(velocity, position, dt):
    velocity += dt * acceleration(position)  # expect: JAX4


def integrate(position, velocity, dt, steps):
    for _ in range(steps):
        kick(velocity, position, dt / 2)  # allow: JAX4
        position = position + dt * velocity
        kick(velocity, position, dt / 2)  # allow: JAX4
    return position, velocity


def main():
    return integrate(jnp.array([1.0, 0.0]), jnp.array([0.0, 1.0]), 0.1, 5)


# --- proof ---
assert main()[1].tolist() == [0.0, 1.0]
