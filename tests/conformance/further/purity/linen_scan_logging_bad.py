"""A cell under nn.scan logs its carry."""
import logging

import flax.linen as nn
import jax.numpy as jnp
import jax.random as jr

log = logging.getLogger("cell")


class Cell(nn.Module):
    @nn.compact
    def __call__(self, h, x):
        h = jnp.tanh(nn.Dense(2)(x) + h)
        log.warning("peak %s", h.max())  # expect: JAX1
        return h, h


Unrolled = nn.scan(Cell, variable_broadcast="params", variable_axes={"intermediates": 0}, split_rngs={"params": False})  # allow: JAX1


def main():
    out, found = Unrolled().init_with_output(jr.key(0), jnp.zeros(2), jnp.ones((5, 2)), mutable=True)  # allow: JAX1
    return out


# --- proof ---
import io

text = io.StringIO()
log.addHandler(logging.StreamHandler(text))
main()
assert "peak" in text.getvalue()
assert "Trace" in text.getvalue()
