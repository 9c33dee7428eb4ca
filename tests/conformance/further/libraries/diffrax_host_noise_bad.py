"""A Diffrax vector field draws its noise from NumPy, so the noise is one constant."""
import diffrax
import jax.numpy as jnp
import numpy as np


def wind(t, position, args):
    return jnp.zeros_like(position) + np.random.normal()  # expect: JAX1


def main():
    saveat = diffrax.SaveAt(ts=jnp.arange(5.0))
    term = diffrax.ODETerm(wind)
    return diffrax.diffeqsolve(term, diffrax.Euler(), 0.0, 4.0, 1.0, jnp.zeros(()), saveat=saveat).ys


# --- proof ---
moves = jnp.diff(main())
assert jnp.allclose(moves, moves[0], atol=1e-5)
