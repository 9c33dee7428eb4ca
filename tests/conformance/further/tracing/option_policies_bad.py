"""A traced option number indexes a tuple of policies."""
import jax
import jax.numpy as jnp


def approach(observation):
    return -observation


def retreat(observation):
    return 2 * observation


OPTIONS = (approach, retreat)


def act(option, observation):
    return OPTIONS[option](observation)  # expect: JAX3


def main():
    observations = jnp.ones((3, 2))
    return jax.vmap(act, in_axes=(0, 0))(jnp.array([1, 0, 1]), observations)  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerIntegerConversionError):
    main()
