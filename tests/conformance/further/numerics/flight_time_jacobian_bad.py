"""jacrev goes through a method that integrates until the ground is hit."""
import jax
import jax.numpy as jnp
from jax import lax


class Projectile:
    dt = 0.05

    def step(self, state):
        position, velocity = state
        return position + self.dt * velocity, velocity - self.dt * jnp.array([0.0, 9.8])

    def landing(self, velocity):
        start = (jnp.zeros(2), velocity)
        return lax.while_loop(lambda state: state[0][1] >= 0, self.step, start)[0]  # allow: JAX7


def main():
    return jax.jacrev(Projectile().landing)(jnp.array([3.0, 4.0]))  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Reverse-mode differentiation does not work"):
    main()
