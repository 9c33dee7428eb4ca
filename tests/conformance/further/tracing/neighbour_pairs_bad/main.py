"""Pairs within a cutoff are selected by a traced mask, in a force field's method."""
import jax
import jax.numpy as jnp

from potentials import build


def main():
    field = build("soft", cutoff=1.5)
    energy = jax.jit(field.energy)  # allow: JAX3
    return energy(jnp.array([[0.0, 0.0], [1.0, 0.0], [5.0, 0.0]]))  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.NonConcreteBooleanIndexError):
    main()
