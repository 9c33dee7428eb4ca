"""A helper averages over "batch", but the pmap around it binds "devices"."""
import jax
import jax.numpy as jnp

from statistics_ops import centre


def normalise(advantages):
    return centre(advantages)  # allow: JAX5


def update(advantages):
    return jax.lax.pmean(jnp.mean(normalise(advantages) ** 2), "devices")  # allow: JAX5


def main():
    return jax.pmap(update, axis_name="devices")(jnp.arange(16.0).reshape(8, 2))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(NameError, match="batch"):
    main()
