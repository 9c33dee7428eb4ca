"""`+=` on a field of a mutable object reaches the caller."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass
class Body:
    position: jax.Array
    velocity: jax.Array


@jax.jit
def acceleration(position):
    return -position / jnp.linalg.norm(position) ** 3


def kick(body, dt):
    body.velocity += dt * acceleration(body.position)


def integrate(position, velocity, dt, steps):
    body = Body(position, velocity)
    for _ in range(steps):
        kick(body, dt / 2)
        body.position += dt * body.velocity
        kick(body, dt / 2)
    return body.position, body.velocity


def main():
    return integrate(jnp.array([1.0, 0.0]), jnp.array([0.0, 1.0]), 0.1, 5)


# --- proof ---
assert main()[1][0] < -0.4
