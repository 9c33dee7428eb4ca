"""The plain tuple goes through _make."""
from typing import NamedTuple

import jax
from jax import lax


class Ball(NamedTuple):
    height: jax.Array
    speed: jax.Array


def bounce(ball):
    return Ball._make((-ball.height, -0.9 * ball.speed))


def fall(ball):
    return ball._replace(speed=ball.speed - 1.0)


@jax.jit
def tick(height, speed):
    return lax.cond(height < 0, bounce, fall, Ball(height, speed))


# --- proof ---
out = tick(1.0, 0.0)
assert out.speed == -1
