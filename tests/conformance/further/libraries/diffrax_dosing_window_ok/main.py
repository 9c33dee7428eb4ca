"""The vector field branches on a Python flag that it closes over."""
import diffrax
import jax.numpy as jnp

from pharmacology import one_compartment


def main():
    term = diffrax.ODETerm(one_compartment(infusion=True))
    return diffrax.diffeqsolve(term, diffrax.Euler(), 0.0, 2.0, 0.5, jnp.zeros(())).ys


# --- proof ---
assert main()[0] > 0
