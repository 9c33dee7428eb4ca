"""odeint traces its dynamics, which pass the time to math.sin."""
import jax.numpy as jnp

from jax.experimental.ode import odeint
from plant import Pendulum


def main():
    return odeint(Pendulum(0.3), jnp.ones(1), jnp.linspace(0.0, 1.0, 3))  # allow: JAX3


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
