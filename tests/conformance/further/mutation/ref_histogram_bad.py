"""A loop body adds into a closed-over array."""
import jax
import jax.numpy as jnp
from jax import lax


def tally(n):
    return jnp.zeros(n, jnp.int32)


@jax.jit
def histogram(ids):
    counts = tally(3)

    def body(i, _):
        counts[ids[i]] += 1  # expect: JAX4
    lax.fori_loop(0, len(ids), body, None)  # allow: JAX4
    return counts[...]


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    histogram(jnp.array([0, 2, 2]))
