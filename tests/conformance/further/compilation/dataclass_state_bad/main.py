"""A plain dataclass carries the state into a jitted step."""
import jax
import jax.numpy as jnp

from cartpole import reset


@jax.jit
def energy(state):  # allow: JAX6
    return 0.5 * state.speed**2 + jnp.cos(state.angle)


def main():
    return energy(reset())  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
