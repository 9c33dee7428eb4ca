"""Both Brownian drivers fold the same step number into the same key."""
import jax
import jax.numpy as jnp
from jax.random import fold_in, normal


def heston(key, steps, dt=0.01, kappa=2.0, theta=0.04, xi=0.3, rho=-0.7):
    def euler(state, i):
        log_s, v = state
        spot_key = fold_in(key, i)  # allow: JAX2
        var_key = fold_in(key, i)  # allow: JAX2
        z1 = normal(spot_key)  # allow: JAX2
        z2 = normal(var_key)  # expect: JAX2
        vol = jnp.sqrt(jnp.maximum(v, 0.0) * dt)
        log_s = log_s - 0.5 * v * dt + vol * z1
        v = v + kappa * (theta - v) * dt + xi * vol * (rho * z1 + (1 - rho**2) ** 0.5 * z2)
        return (log_s, v), (z1, z2)

    return jax.lax.scan(euler, (0.0, theta), jnp.arange(steps))  # allow: JAX2


# --- proof ---
_, (z1, z2) = heston(jax.random.key(0), 6)
assert jnp.array_equal(z1, z2)
