"""A starred tuple is donated in a loop and passed again."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnums=(1,))
def accumulate(x, total):
    return total + x


def repeat(n):
    args = (jnp.ones(8), jnp.zeros(8))
    for _ in range(n):
        total = accumulate(*args)  # expect: JAX4
    return total


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    repeat(3)
