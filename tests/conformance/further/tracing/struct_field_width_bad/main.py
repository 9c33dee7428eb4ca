"""A flax.struct field used as a width is a leaf."""
import jax
import jax.numpy as jnp

from specs import Binning


@jax.jit
def bucket(spec: Binning, x):
    return jnp.searchsorted(spec.edges, x)  # allow: JAX3


def main():
    return bucket(Binning(jnp.ones(())), 0.6)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
