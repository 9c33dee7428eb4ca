"""A scan body tracks the worst drift in a nonlocal, which leaks a tracer."""
import jax
import jax.numpy as jnp


def energy(q, p):
    return 0.5 * p**2 - jnp.cos(q)


def integrate(q0, p0, dt, n):
    e0 = energy(q0, p0)
    worst = 0.0

    def leapfrog(state, _):
        nonlocal worst  # allow: JAX1
        q, p = state
        p = p - 0.5 * dt * jnp.sin(q)
        q = q + dt * p
        p = p - 0.5 * dt * jnp.sin(q)
        worst = jnp.maximum(worst, jnp.abs(energy(q, p) - e0))  # expect: JAX1
        return (q, p), q

    _, path = jax.lax.scan(leapfrog, (q0, p0), length=n)  # allow: JAX1
    return path, worst / jnp.abs(e0)  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    integrate(1.0, 0.0, 0.1, 10)
