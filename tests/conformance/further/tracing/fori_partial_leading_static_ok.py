"""A partial fills the leading parameters of a loop body, and the call uses keywords."""
from functools import partial
import jax
import jax.numpy as jnp
from jax import lax


def sweep(scheme, passes, i, grid, weight=0.5):
    for _ in range(passes):
        if scheme == "damped":
            grid = weight * grid
        else:
            grid = grid + i
    return grid


@jax.jit
def relax(grid, sweeps):
    grid = lax.fori_loop(lower=0, upper=sweeps, body_fun=partial(sweep, "forced", 1), init_val=grid)
    return lax.fori_loop(0, 1, partial(sweep, "damped", 2), grid, unroll=True)


def main():
    return relax(jnp.ones(2), 3)


# --- proof ---
assert main().tolist() == [1, 1]
