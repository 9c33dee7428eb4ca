"""The residual is logged from a fori_loop body, so the log holds one tracer and no numbers."""
import logging

import jax
import jax.numpy as jnp
from jax import lax

log = logging.getLogger("poisson")


def solve(source, dx, sweeps):
    def sweep(i, u):
        inner = 0.5 * (u[2:] + u[:-2] + dx**2 * source[1:-1])
        residual = jnp.abs(inner - u[1:-1]).max()
        log.info("sweep %s residual %s", i, residual)  # expect: JAX1
        return u.at[1:-1].set(inner)

    return lax.fori_loop(0, sweeps, sweep, jnp.zeros_like(source))  # allow: JAX1


# --- proof ---
seen = []
handler = logging.Handler()
handler.emit = lambda record: seen.append(record.getMessage())
log.addHandler(handler)
log.setLevel(logging.INFO)
solve(jnp.ones(8), 0.1, 5).block_until_ready()
jax.effects_barrier()
assert len(seen) == 1 and "Tracer" in seen[0]
