"""place, put and fill_diagonal with inplace=False return new arrays."""
from functools import partial
import jax
import jax.numpy as jnp

FUNCTIONAL = {"inplace": False}
set_diagonal = partial(jnp.fill_diagonal, inplace=False)


@jax.jit
def generator_matrix(rates):
    rates = set_diagonal(rates, 0.0)
    rates = jnp.put(rates, jnp.array([1]), 5.0, **FUNCTIONAL)
    return set_diagonal(rates, -rates.sum(axis=1))


def main():
    return generator_matrix(jnp.ones((2, 2)))


# --- proof ---
assert main().tolist() == [[-5, 5], [1, -1]]
