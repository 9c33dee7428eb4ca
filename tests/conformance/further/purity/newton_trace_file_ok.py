"""The body calls a `write` method too, but it belongs to a functional log held in the carry."""
import io
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Log(NamedTuple):
    values: jax.Array
    count: jax.Array

    def write(self, value):
        return Log(self.values.at[self.count].set(value), self.count + 1)


def solve_kepler(anomaly, eccentricity, stream):
    def residual(e):
        return e - eccentricity * jnp.sin(e) - anomaly

    def refine(carry):
        e, log = carry
        return e - residual(e) / jax.grad(residual)(e), log.write(e)

    start = (anomaly, Log(jnp.zeros(32), jnp.int32(0)))
    root, log = jax.lax.while_loop(lambda c: jnp.abs(residual(c[0])) > 1e-5, refine, start)
    for e in log.values[: log.count]:
        print("iterate", e, file=stream)
    return root


def main():
    stream = io.StringIO()
    solve_kepler(jnp.float32(0.4), 0.8, stream)
    return stream.getvalue().splitlines()


# --- proof ---
lines = main()
assert len(lines) > 2 and "Tracer" not in "".join(lines)
