"""An environment step under vmap resets with a Python `if` on the done flag."""
import jax
import jax.numpy as jnp

from envs.pole import Config, Pole, State


def main():
    env = Pole(Config(limit=0.2))
    states = State(angle=jnp.array([0.0, 0.5]), spin=jnp.zeros(2))
    return jax.vmap(env.step)(states, jnp.array([1.0, 1.0]))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
