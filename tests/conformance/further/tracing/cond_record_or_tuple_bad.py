"""One branch returns a named tuple and the other a plain one."""
from typing import NamedTuple

import jax
from jax import lax


class Ball(NamedTuple):
    height: jax.Array
    speed: jax.Array


def bounce(ball):
    return -ball.height, -0.9 * ball.speed  # allow: JAX3


def fall(ball):
    return ball._replace(speed=ball.speed - 1.0)  # allow: JAX3


@jax.jit
def tick(height, speed):
    return lax.cond(height < 0, bounce, fall, Ball(height, speed))  # expect: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    tick(1.0, 0.0)
