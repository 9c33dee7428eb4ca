"""A controller stores its integral on self from an inherited jitted method."""
from functools import partial

import jax
import jax.numpy as jnp


class Controller:
    @partial(jax.jit, static_argnums=0)
    def command(self, error):
        return jnp.clip(self.law(error), -5.0, 5.0)  # allow: JAX1


class PI(Controller):
    def __init__(self, kp, ki):
        self.kp, self.ki = kp, ki
        self.integral = jnp.zeros(())

    def law(self, error):
        self.integral = self.integral + error  # expect: JAX1
        return self.kp * error + self.ki * self.integral  # allow: JAX1


def main():
    controller = PI(kp=1.0, ki=0.5)
    return [float(controller.command(1.0)) for _ in range(3)]


# --- proof ---
assert main() == [1.5, 1.5, 1.5]
