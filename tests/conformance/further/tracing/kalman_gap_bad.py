"""One branch of cond returns the likelihood and the other leaves it out."""
import jax.numpy as jnp
from jax.lax import cond, scan

PROCESS_VAR, SENSOR_VAR = 0.1, 0.5


def assimilate(mean, var, y):
    total = var + SENSOR_VAR
    gain = var / total
    loglik = -0.5 * ((y - mean) ** 2 / total + jnp.log(2 * jnp.pi * total))
    return mean + gain * (y - mean), (1 - gain) * var, loglik


def coast(mean, var, y):
    return mean, var  # allow: JAX3


def filter_series(readings):
    def step(belief, y):
        mean, var = belief
        mean, var, loglik = cond(jnp.isnan(y), coast, assimilate, mean, var + PROCESS_VAR, y)  # expect: JAX3
        return (mean, var), loglik

    belief, logliks = scan(step, (0.0, 1.0), readings)
    return belief, logliks.sum()


def main():
    return filter_series(jnp.array([0.3, jnp.nan, 0.5]))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    main()
