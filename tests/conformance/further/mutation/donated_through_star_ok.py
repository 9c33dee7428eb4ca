"""The donated position is rebuilt on each pass."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnums=(1,))
def accumulate(x, total):
    return total + x


def repeat(n):
    args = (jnp.ones(8), jnp.zeros(8))
    for _ in range(n):
        total = accumulate(*args)
        args = (*args[:1], total)
    return total


# --- proof ---
out = repeat(3)
assert out[0] == 3
