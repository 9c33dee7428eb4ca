import math

import jax.numpy as jnp


class Pendulum:
    def __init__(self, tilt):
        self.tilt = tilt

    def __call__(self, y, t):
        return -y + math.sin(self.tilt) * jnp.cos(t)
