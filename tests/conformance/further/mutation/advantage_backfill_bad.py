"""Advantages are filled in backwards by item assignment into zeros_like of a tracer."""
import jax
import jax.numpy as jnp


def blank(like):
    return jnp.zeros_like(like)


@jax.jit
def advantages(deltas, decay):
    out, running = blank(deltas), 0.0
    for t in reversed(range(len(deltas))):
        running = deltas[t] + decay * running
        out[t] = running  # expect: JAX4
    return jnp.asarray(out)


def main():
    return advantages(jnp.ones(3), 0.5)  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
