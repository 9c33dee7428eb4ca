"""The logging function is nested in the loop body, but only a debug callback runs it."""
import logging

import jax
import jax.numpy as jnp
from jax import lax

log = logging.getLogger("poisson")


def solve(source, dx, sweeps):
    def sweep(i, u):
        inner = 0.5 * (u[2:] + u[:-2] + dx**2 * source[1:-1])
        residual = jnp.abs(inner - u[1:-1]).max()

        def report(i, residual):
            log.info("sweep %s residual %s", i, residual)

        jax.debug.callback(report, i, residual)
        return u.at[1:-1].set(inner)

    return lax.fori_loop(0, sweeps, sweep, jnp.zeros_like(source))


# --- proof ---
seen = []
handler = logging.Handler()
handler.emit = lambda record: seen.append(record.getMessage())
log.addHandler(handler)
log.setLevel(logging.INFO)
solve(jnp.ones(8), 0.1, 5).block_until_ready()
jax.effects_barrier()
assert len(seen) == 5 and not any("Tracer" in line for line in seen)
