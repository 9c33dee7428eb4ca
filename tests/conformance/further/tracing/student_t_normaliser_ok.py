"""scipy.special.gammaln gets the degrees of freedom, and only the location is differentiated."""
import jax
import jax.numpy as jnp
from scipy import special as sp


def log_likelihood(location, dof, data):
    constant = sp.gammaln((dof + 1) / 2) - sp.gammaln(dof / 2)
    kernel = -(dof + 1) / 2 * jnp.log1p((data - location) ** 2 / dof)
    return jnp.sum(constant - 0.5 * jnp.log(dof * jnp.pi) + kernel)


def main():
    score = jax.grad(log_likelihood, argnums=(0,))
    return score(0.0, 3.0, jnp.array([1.0, 1.0]))


# --- proof ---
assert jnp.isclose(main()[0], 2.0)
