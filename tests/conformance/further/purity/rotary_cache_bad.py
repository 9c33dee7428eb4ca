"""A module-level memo of rotary tables keeps a tracer from the first trace."""
import jax
import jax.numpy as jnp

_TABLES = {}


def rotary_angles(length, width):
    if (length, width) not in _TABLES:
        rates = 1e4 ** (-jnp.arange(width) / width)
        _TABLES[length, width] = jnp.outer(jnp.arange(length), rates)  # expect: JAX1
    return _TABLES[length, width]  # allow: JAX1


@jax.jit
def rotate_queries(q):
    return q * jnp.cos(rotary_angles(*q.shape))  # allow: JAX1


@jax.jit
def rotate_keys(k):
    return k * jnp.sin(rotary_angles(*k.shape))  # allow: JAX1


def main():
    x = jnp.ones((6, 4))
    return rotate_queries(x), rotate_keys(x)  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
