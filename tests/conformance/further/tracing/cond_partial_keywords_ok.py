"""The branches are one function with different keywords bound."""
from functools import partial
import jax
import jax.numpy as jnp
from jax import lax


def advect(u, speed, *, direction, order=1):
    shift = 1 if direction == "right" else -1
    for _ in range(order):
        u = u - jnp.abs(speed) * (u - jnp.roll(u, shift))
    return u


@jax.jit
def upwind(u, speed):
    return lax.cond(speed > 0, partial(advect, direction="right"), partial(advect, direction="left", order=2), u, speed)


def main():
    pulse = jnp.array([0.0, 0.0, 1.0, 0.0, 0.0])
    return upwind(pulse, 1.0), upwind(pulse, -1.0)


# --- proof ---
right, left = main()
assert right.argmax() == 3 and left.argmax() == 0
