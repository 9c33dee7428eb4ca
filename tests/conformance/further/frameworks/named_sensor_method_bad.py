"""A module with a string field jits its own method with jax.jit."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Thermistor(eqx.Module):
    gain: jax.Array
    unit: str = "kelvin"  # allow: JAX8

    @jax.jit
    def read(self, voltage):  # allow: JAX8
        return self.gain * voltage


def main():
    sensor = Thermistor(jnp.array(2.0))
    return sensor.read(1.5), sensor.unit  # expect: JAX8


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
