"""The SciPy call runs on the host through pure_callback."""
import jax
import jax.numpy as jnp
from scipy import special


def log_gamma(values):
    return special.gammaln(values).astype("float32")


@jax.jit
def poisson_log_likelihood(log_rate, counts):
    like = jax.ShapeDtypeStruct(counts.shape, jnp.float32)
    constant = jax.pure_callback(log_gamma, like, counts + 1.0)
    return jnp.sum(counts * log_rate - jnp.exp(log_rate) - constant)


def main():
    return poisson_log_likelihood(0.0, jnp.array([0.0, 1.0, 2.0]))


# --- proof ---
assert jnp.isclose(main(), -3.0 - jnp.log(2.0))
