"""The comprehension filters the reactions by name and by their static order."""
import jax
import jax.numpy as jnp

from network import ORDERS, total_flux


def integrate(rates, amount, steps):
    def euler(_, amount):
        return amount - 0.1 * total_flux(amount, **rates)

    return jax.lax.fori_loop(0, steps, euler, amount)


def main():
    rates = {name: 0.5 for name in ORDERS}
    return jax.jit(integrate)(rates, jnp.array(1.0), 1)


# --- proof ---
assert jnp.isclose(main(), 0.9)
