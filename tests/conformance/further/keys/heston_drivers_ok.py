"""Both drivers fold in the same step number, but into keys tagged with different constants."""
import jax
import jax.numpy as jnp
from jax.random import fold_in, normal

SPOT, VARIANCE = 0, 1


def heston(key, steps, dt=0.01, kappa=2.0, theta=0.04, xi=0.3, rho=-0.7):
    def euler(state, i):
        log_s, v = state
        spot_key = fold_in(fold_in(key, SPOT), i)
        var_key = fold_in(fold_in(key, VARIANCE), i)
        z1 = normal(spot_key)
        z2 = normal(var_key)
        vol = jnp.sqrt(jnp.maximum(v, 0.0) * dt)
        log_s = log_s - 0.5 * v * dt + vol * z1
        v = v + kappa * (theta - v) * dt + xi * vol * (rho * z1 + (1 - rho**2) ** 0.5 * z2)
        return (log_s, v), (z1, z2)

    return jax.lax.scan(euler, (0.0, theta), jnp.arange(steps))


# --- proof ---
_, (z1, z2) = heston(jax.random.key(0), 6)
assert len(set(z1.tolist() + z2.tolist())) == 12
