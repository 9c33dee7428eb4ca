"""NumPy draws a table of gusts beforehand, and the vector field reads it."""
import diffrax
import jax.numpy as jnp
import numpy as np

GUSTS = jnp.asarray(np.random.normal(size=5))


def wind(t, position, args):
    return jnp.zeros_like(position) + jnp.interp(t, jnp.arange(5.0), GUSTS)


def main():
    saveat = diffrax.SaveAt(ts=jnp.arange(5.0))
    term = diffrax.ODETerm(wind)
    return diffrax.diffeqsolve(term, diffrax.Euler(), 0.0, 4.0, 1.0, jnp.zeros(()), saveat=saveat).ys


# --- proof ---
moves = jnp.diff(main())
assert not jnp.allclose(moves, moves[0], atol=1e-5)
