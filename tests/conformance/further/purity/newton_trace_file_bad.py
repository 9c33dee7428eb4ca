"""A while_loop body writes each iterate to a stream, which gets one line with a tracer in it."""
import io

import jax
import jax.numpy as jnp


def solve_kepler(anomaly, eccentricity, stream):
    def residual(e):
        return e - eccentricity * jnp.sin(e) - anomaly

    def refine(e):
        print("iterate", e, file=stream)  # expect: JAX1
        return e - residual(e) / jax.grad(residual)(e)

    return jax.lax.while_loop(lambda e: jnp.abs(residual(e)) > 1e-5, refine, anomaly)  # allow: JAX1


def main():
    stream = io.StringIO()
    solve_kepler(jnp.float32(0.4), 0.8, stream)  # allow: JAX1
    return stream.getvalue().splitlines()


# --- proof ---
lines = main()
assert len(lines) == 1 and "Tracer" in lines[0]
