"""A jitted likelihood calls scipy.special on traced counts."""
import jax
import jax.numpy as jnp
from scipy import special


def log_gamma(values):
    return special.gammaln(values).astype("float32")  # expect: JAX3


@jax.jit
def poisson_log_likelihood(log_rate, counts):
    constant = log_gamma(counts + 1.0)  # allow: JAX3
    return jnp.sum(counts * log_rate - jnp.exp(log_rate) - constant)


def main():
    return poisson_log_likelihood(0.0, jnp.array([0.0, 1.0, 2.0]))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerArrayConversionError):
    main()
