"""JAX's odeint traces the right-hand side, which branches on the time."""
import jax
import jax.numpy as jnp
from jax.experimental.ode import odeint

LOCKDOWN_DAY = 2.0


def contact_rate(t, beta):
    if t >= LOCKDOWN_DAY:  # expect: JAX3
        return 0.3 * beta
    return beta


@jax.jit
def flows(y, beta, gamma):
    s, i, _ = y
    infections, recoveries = beta * s * i, gamma * i
    return jnp.stack([-infections, infections - recoveries, recoveries])


def sir(y, t, beta, gamma):
    return flows(y, contact_rate(t, beta), gamma)  # allow: JAX3


def main():
    y0, days = jnp.array([0.99, 0.01, 0.0]), jnp.arange(5.0)
    return odeint(sir, y0, days, 0.5, 0.1, rtol=1e-4, atol=1e-6)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
