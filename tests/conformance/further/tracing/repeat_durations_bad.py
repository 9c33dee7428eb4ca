"""repeat with traced counts has a data-dependent length."""
import jax
import jax.numpy as jnp


def upsampler(frames):
    options = {"axis": 0}

    def expand(phones, durations):
        return jnp.repeat(phones, durations, **options)[:frames]  # expect: JAX3
    return jax.jit(jax.vmap(expand))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    upsampler(4)(jnp.ones((1, 2, 3)), jnp.array([[1, 3]]))
