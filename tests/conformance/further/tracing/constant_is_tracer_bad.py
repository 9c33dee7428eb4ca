"""jnp.prod of a shape is a tracer under jit."""
import equinox as eqx
import jax.numpy as jnp


def fan_in(shape):
    return int(jnp.prod(jnp.array(shape[1:])))  # expect: JAX3


@eqx.filter_jit
def flatten(x):
    return x.reshape(-1, fan_in(x.shape))  # allow: JAX3


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    flatten(jnp.ones((2, 3, 4)))
