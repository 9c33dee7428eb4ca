"""The condition of a while_loop joins two traced tests with `and`."""
import jax
import jax.numpy as jnp


def escape_time(c, budget=30):
    def keep_going(state):
        z, n = state
        return jnp.abs(z) < 2.0 and n < budget  # expect: JAX3

    def iterate(state):
        z, n = state
        return z * z + c, n + 1

    return jax.lax.while_loop(keep_going, iterate, (jnp.zeros_like(c), 0))[1]  # allow: JAX3


def main():
    return escape_time(jnp.complex64(0.0)), escape_time(jnp.complex64(3.0))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
