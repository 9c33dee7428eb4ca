"""A custom rule makes a while_loop solver differentiable in reverse mode."""
import jax
import jax.numpy as jnp
from jax import lax


@jax.custom_vjp
def eccentric_anomaly(mean, e):
    error = lambda E: E - e * jnp.sin(E) - mean
    return lax.while_loop(lambda E: jnp.abs(error(E)) > 1e-6, lambda E: E - error(E) / (1 - e * jnp.cos(E)), mean)


def _forward(mean, e):
    E = eccentric_anomaly(mean, e)
    return E, (E, e)


def _backward(saved, g):
    E, e = saved
    g = g / (1 - e * jnp.cos(E))
    return g, g * jnp.sin(E)


eccentric_anomaly.defvjp(fwd=_forward, bwd=_backward)
slope = jax.grad(eccentric_anomaly)(1.0, 0.3)


# --- proof ---
assert abs(slope - (eccentric_anomaly(1.01, 0.3) - eccentric_anomaly(0.99, 0.3)) / 0.02) < 1e-3
