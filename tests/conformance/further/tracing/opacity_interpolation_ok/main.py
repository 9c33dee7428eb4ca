"""NumPy prepares the constant table while tracing, and jnp does the interpolation."""
import jax
import jax.numpy as jnp

from dust import extinction


@jax.jit
def observed_flux(flux, wavelength, redshift):
    return flux * 10 ** (-0.4 * extinction(wavelength / (1 + redshift)))


def main():
    return observed_flux(jnp.ones(2), jnp.array([0.8, 1.6]), 1.0)


# --- proof ---
assert jnp.allclose(main(), 10 ** (-0.4 * jnp.array([1.4, 0.6])))
