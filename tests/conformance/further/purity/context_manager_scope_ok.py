"""The context manager puts the old scale back before the trace ends."""
import contextlib

import jax

_SCALE = 1.0


@contextlib.contextmanager
def scaled(value):
    global _SCALE
    previous, _SCALE = _SCALE, value
    try:
        yield
    finally:
        _SCALE = previous


def emit(x):
    return _SCALE * x


@jax.jit
def boosted(x, gain):
    with scaled(gain):
        return emit(x)


# --- proof ---
import jax.numpy as jnp

assert boosted(1.0, 3.0) == 3 and boosted(1.0, 4.0) == 4
out = emit(jnp.ones(()))
assert out == 1
