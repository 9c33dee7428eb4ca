"""An ordered io_callback writes the rows."""
from jax import lax

import csv
from jax.experimental import io_callback


def decay(x, handle):
    writer = csv.writer(handle)

    def record(i, x):
        writer.writerow([i, x])

    def body(i, x):
        io_callback(record, None, i, x, ordered=True)
        return 0.5 * x
    return lax.fori_loop(0, 4, body, x)


# --- proof ---
import io

import jax
import jax.numpy as jnp

text = io.StringIO()
decay(jnp.ones(()), text).block_until_ready()
jax.effects_barrier()
assert len(text.getvalue().splitlines()) == 4
