"""A leapfrog helper adds to its array parameter and returns nothing."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass
class Body:
    position: jax.Array
    velocity: jax.Array


def kick(velocity, force, dt):
    velocity += dt * force  # expect: JAX4


def main():
    body = Body(jnp.ones(2), jnp.zeros(2))
    for _ in range(2):
        kick(body.velocity, -body.position, 0.5)  # allow: JAX4
        body.position += 0.5 * body.velocity
    return body


# --- proof ---
assert (main().position == 1).all()
