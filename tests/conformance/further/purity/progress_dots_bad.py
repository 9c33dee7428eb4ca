"""A progress dot written in a fori_loop body appears once, not once per sweep."""
import sys

import jax.numpy as jnp
from jax import lax


def tick():
    sys.stdout.write(".")  # expect: JAX1


def sweep(_, rod):
    tick()  # allow: JAX1
    inner = 0.5 * (rod[:-2] + rod[2:])
    return rod.at[1:-1].set(inner)


def main():
    rod = jnp.zeros(12).at[0].set(100.0)
    return lax.fori_loop(0, 40, sweep, rod)


# --- proof ---
import contextlib
import io

with contextlib.redirect_stdout(io.StringIO()) as out:
    main()
assert out.getvalue() == "."
