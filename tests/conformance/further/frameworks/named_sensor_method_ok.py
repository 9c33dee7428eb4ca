"""The string of the module with a jitted method is a class variable, and so no leaf."""
import equinox as eqx
import jax
import jax.numpy as jnp

from typing import ClassVar


class Thermistor(eqx.Module):
    gain: jax.Array
    unit: ClassVar[str] = "kelvin"

    @jax.jit
    def read(self, voltage):
        return self.gain * voltage


def main():
    sensor = Thermistor(jnp.array(2.0))
    return sensor.read(1.5), sensor.unit


# --- proof ---
assert main() == (3.0, "kelvin")
