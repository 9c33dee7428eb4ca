"""A match statement compares a traced action with literals."""
import jax.numpy as jnp
from jax import lax


def displacement(action):
    match action:  # expect: JAX3
        case 0:  # allow: JAX3
            return jnp.array([1.0, 0.0])
        case _:
            return jnp.array([0.0, 1.0])


def path(actions):
    return lax.scan(lambda at, a: (at + displacement(a), at), jnp.zeros(2), actions)[0]  # allow: JAX3


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    path(jnp.array([0, 0]))
