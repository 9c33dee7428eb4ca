"""A helper in another module calls np.interp on a traced wavelength."""
import jax
import jax.numpy as jnp

from dust import extinction


@jax.jit
def observed_flux(flux, wavelength, redshift):
    return flux * 10 ** (-0.4 * extinction(wavelength / (1 + redshift)))  # allow: JAX3


def main():
    return observed_flux(jnp.ones(2), jnp.array([0.8, 1.6]), 1.0)


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerArrayConversionError):
    main()
