"""math.sin sees only a setting of the object."""
import jax.numpy as jnp

from jax.experimental.ode import odeint
from plant import Pendulum


def main():
    return odeint(Pendulum(0.3), jnp.ones(1), jnp.linspace(0.0, 1.0, 3))


# --- proof ---
out = main()
assert out.shape == (3, 1)
