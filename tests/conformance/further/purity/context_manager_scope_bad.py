"""A context manager leaves a traced scale in a global."""
import contextlib

import jax

_SCALE = 1.0


@contextlib.contextmanager
def scaled(value):
    global _SCALE  # allow: JAX1
    _SCALE = value  # expect: JAX1
    yield


def emit(x):
    return _SCALE * x  # allow: JAX1


@jax.jit
def boosted(x, gain):
    with scaled(gain):  # allow: JAX1
        return emit(x)  # allow: JAX1


# --- proof ---
import jax.numpy as jnp
import pytest

assert boosted(1.0, 3.0) == 3 and boosted(1.0, 4.0) == 4
with pytest.raises(jax.errors.UnexpectedTracerError):
    emit(jnp.ones(()))
