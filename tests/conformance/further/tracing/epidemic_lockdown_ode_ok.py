"""SciPy's odeint calls the right-hand side with floats; only the flows are compiled."""
import jax
import jax.numpy as jnp
from scipy.integrate import odeint

LOCKDOWN_DAY = 2.0


def contact_rate(t, beta):
    if t >= LOCKDOWN_DAY:
        return 0.3 * beta
    return beta


@jax.jit
def flows(y, beta, gamma):
    s, i, _ = y
    infections, recoveries = beta * s * i, gamma * i
    return jnp.stack([-infections, infections - recoveries, recoveries])


def sir(y, t, beta, gamma):
    return flows(y, contact_rate(t, beta), gamma)


def main():
    y0, days = jnp.array([0.99, 0.01, 0.0]), jnp.arange(5.0)
    return odeint(sir, y0, days, (0.5, 0.1), rtol=1e-4, atol=1e-6)


# --- proof ---
assert jnp.allclose(main().sum(1), 1.0, atol=1e-3)
