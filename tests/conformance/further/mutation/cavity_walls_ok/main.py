"""The same assignments go into a Ref."""
import jax
import jax.numpy as jnp

from boundaries import moving_lid


@jax.jit
def advance(u):
    neighbours = jnp.roll(u, 1, 0) + jnp.roll(u, -1, 0) + jnp.roll(u, 1, 1) + jnp.roll(u, -1, 1)
    field = jax.new_ref(0.25 * neighbours)
    moving_lid(field, 1.0)
    return field[...]


def main():
    return advance(jnp.zeros((5, 5)))


# --- proof ---
assert main()[0].tolist() == [1.0] * 5 and main().sum() == 5
