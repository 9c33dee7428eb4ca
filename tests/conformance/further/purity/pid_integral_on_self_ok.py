"""The jitted method returns the integral and the host method stores it."""
from functools import partial

import jax
import jax.numpy as jnp


class Controller:
    @partial(jax.jit, static_argnums=0)
    def _command(self, integral, error):
        integral, raw = self.law(integral, error)
        return integral, jnp.clip(raw, -5.0, 5.0)

    def command(self, error):
        self.integral, output = self._command(self.integral, error)
        return output


class PI(Controller):
    def __init__(self, kp, ki):
        self.kp, self.ki = kp, ki
        self.integral = jnp.zeros(())

    def law(self, integral, error):
        integral = integral + error
        return integral, self.kp * error + self.ki * integral


def main():
    controller = PI(kp=1.0, ki=0.5)
    return [float(controller.command(1.0)) for _ in range(3)]


# --- proof ---
assert main() == [1.5, 2.0, 2.5]
