"""A comprehension filters the reactions by their traced rates."""
import jax
import jax.numpy as jnp

from network import ORDERS, total_flux


def integrate(rates, amount, steps):
    def euler(_, amount):
        return amount - 0.1 * total_flux(amount, **rates)  # allow: JAX3

    return jax.lax.fori_loop(0, steps, euler, amount)


def main():
    rates = {name: 0.5 for name in ORDERS}
    return jax.jit(integrate)(rates, jnp.array(1.0), 1)  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerBoolConversionError):
    main()
