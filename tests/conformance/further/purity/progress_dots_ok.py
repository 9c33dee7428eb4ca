"""The dot is written by the Python loop around the compiled sweeps."""
import sys

import jax.numpy as jnp
from jax import lax


def tick():
    sys.stdout.write(".")


def sweep(_, rod):
    inner = 0.5 * (rod[:-2] + rod[2:])
    return rod.at[1:-1].set(inner)


def main():
    rod = jnp.zeros(12).at[0].set(100.0)
    for _ in range(4):
        rod = lax.fori_loop(0, 10, sweep, rod)
        tick()
    return rod


# --- proof ---
import contextlib
import io

with contextlib.redirect_stdout(io.StringIO()) as out:
    main()
assert out.getvalue() == "...."
