"""A scan body tests a traced token with `in` against a tuple of stop tokens."""
import jax.numpy as jnp
from jax import jit, lax

STOP_TOKENS = (2, 13)


def track(finished, step):
    stop = step["token"] in STOP_TOKENS  # expect: JAX3
    return finished | stop, jnp.where(finished, 0.0, step["logprob"])


@jit
def sequence_logprob(steps):
    _, kept = lax.scan(track, jnp.array(False), steps)  # allow: JAX3
    return kept.sum()


def main():
    return sequence_logprob({"token": jnp.array([5, 13, 7]), "logprob": -jnp.ones(3)})


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
