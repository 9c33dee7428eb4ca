"""Pairs are selected by a NumPy mask made from the number of atoms."""
import jax
import jax.numpy as jnp

from potentials import build


def main():
    field = build("soft", cutoff=1.5)
    energy = jax.jit(field.energy)
    return energy(jnp.array([[0.0, 0.0], [1.0, 0.0], [5.0, 0.0]]))


# --- proof ---
assert jnp.isclose(main(), 0.25)
