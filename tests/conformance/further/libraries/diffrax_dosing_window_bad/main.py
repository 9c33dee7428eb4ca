"""A Diffrax vector field branches on the time."""
import diffrax
import jax.numpy as jnp

from pharmacology import one_compartment


def main():
    term = diffrax.ODETerm(one_compartment(infusion=True))
    return diffrax.diffeqsolve(term, diffrax.Euler(), 0.0, 2.0, 0.5, jnp.zeros(())).ys  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(Exception, match="boolean conversion|Terms are not compatible"):
    main()
