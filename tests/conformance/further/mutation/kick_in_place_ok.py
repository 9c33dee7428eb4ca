"""The helper's += lands on a field of a mutable object, in eager code."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass
class Body:
    position: jax.Array
    velocity: jax.Array


def kick(body, force, dt):
    force *= dt
    body.velocity += force


def main():
    body = Body(jnp.ones(2), jnp.zeros(2))
    for _ in range(2):
        kick(body, -body.position, 0.5)
        body.position += 0.5 * body.velocity
    return body


# --- proof ---
assert (main().position < 0.5).all()
