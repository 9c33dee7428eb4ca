"""scipy.special.gammaln gets the degrees of freedom, which are being differentiated."""
import jax
import jax.numpy as jnp
from scipy import special as sp


def log_likelihood(location, dof, data):
    constant = sp.gammaln((dof + 1) / 2) - sp.gammaln(dof / 2)  # expect: JAX3
    kernel = -(dof + 1) / 2 * jnp.log1p((data - location) ** 2 / dof)
    return jnp.sum(constant - 0.5 * jnp.log(dof * jnp.pi) + kernel)


def main():
    score = jax.grad(log_likelihood, argnums=(0, 1))  # allow: JAX3
    return score(0.0, 3.0, jnp.array([1.0, 1.0]))  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerArrayConversionError):
    main()
