"""The warm-up call is waited for, and the timed call is not."""
from timeit import default_timer as timer

import jax
import jax.numpy as jnp

SWEEPS = 1500


@jax.jit
def relax(grid):
    def sweep(_, u):
        return 0.25 * (jnp.roll(u, 1, 0) + jnp.roll(u, -1, 0) + jnp.roll(u, 1, 1) + jnp.roll(u, -1, 1))

    return jax.lax.fori_loop(0, SWEEPS, sweep, grid)


def benchmark(n=256):
    grid = jnp.eye(n)
    relax(grid).block_until_ready()
    start = timer()  # allow: JAX6
    result = relax(grid)  # allow: JAX6
    seconds = timer() - start  # expect: JAX6
    updates_per_second = SWEEPS * result.size / seconds
    return result, updates_per_second


# --- proof ---
result, rate = benchmark()
assert not result.is_ready()
result.block_until_ready()
