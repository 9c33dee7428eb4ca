"""One branch of a cond returns the innovation as well and the other does not."""
import jax
import jax.numpy as jnp


def correct(belief, reading):
    mean, variance = belief
    gain = variance / (variance + 1.0)
    innovation = reading - mean
    return mean + gain * innovation, (1 - gain) * variance, innovation  # allow: JAX3


def skip(belief, reading):
    return belief  # allow: JAX3


@jax.jit
def assimilate(mean, variance, reading):
    return jax.lax.cond(jnp.isnan(reading), skip, correct, (mean, variance + 0.5), reading)  # expect: JAX3


def main():
    return assimilate(jnp.float32(0.0), jnp.float32(0.5), jnp.float32(2.0))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    main()
