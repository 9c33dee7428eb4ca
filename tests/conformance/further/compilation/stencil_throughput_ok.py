"""The timed region has no block_until_ready, but its convergence check reads the result."""
from timeit import default_timer as timer

import jax
import jax.numpy as jnp

SWEEPS = 1500


@jax.jit
def relax(grid):
    def sweep(_, u):
        return 0.25 * (jnp.roll(u, 1, 0) + jnp.roll(u, -1, 0) + jnp.roll(u, 1, 1) + jnp.roll(u, -1, 1))

    return jax.lax.fori_loop(0, SWEEPS, sweep, grid)


def check_finite(field):
    if not jnp.isfinite(field).all():
        raise FloatingPointError("the relaxation diverged")


def benchmark(n=256):
    grid = jnp.eye(n)
    check_finite(relax(grid))
    start = timer()
    result = relax(grid)
    check_finite(result)
    seconds = timer() - start
    return result, SWEEPS * result.size / seconds


# --- proof ---
result, rate = benchmark()
assert result.is_ready()
