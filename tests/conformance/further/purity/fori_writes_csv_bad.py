"""A fori_loop body writes a row for each step."""
from jax import lax

import csv


def decay(x, handle):
    writer = csv.writer(handle)

    def record(i, x):
        writer.writerow([i, x])  # expect: JAX1

    def body(i, x):
        record(i, x)  # allow: JAX1
        return 0.5 * x
    return lax.fori_loop(0, 4, body, x)  # allow: JAX1


# --- proof ---
import io

import jax
import jax.numpy as jnp

text = io.StringIO()
decay(jnp.ones(()), text).block_until_ready()
jax.effects_barrier()
assert "Trace" in text.getvalue()
