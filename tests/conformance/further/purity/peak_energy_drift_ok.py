"""The nonlocal belongs to the scan body itself, so it lives and dies in one trace."""
import jax
import jax.numpy as jnp


def energy(q, p):
    return 0.5 * p**2 - jnp.cos(q)


def integrate(q0, p0, dt, n):
    e0 = energy(q0, p0)

    def leapfrog(state, _):
        q, p, worst = state

        def kick():
            nonlocal p
            p = p - 0.5 * dt * jnp.sin(q)

        kick()
        q = q + dt * p
        kick()
        worst = jnp.maximum(worst, jnp.abs(energy(q, p) - e0))
        return (q, p, worst), q

    (_, _, worst), path = jax.lax.scan(leapfrog, (q0, p0, 0.0), length=n)
    return path, worst / jnp.abs(e0)


# --- proof ---
with jax.checking_leaks():
    path, drift = integrate(1.0, 0.0, 0.1, 10)
assert 0 < drift < 0.01
