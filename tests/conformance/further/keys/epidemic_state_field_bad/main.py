"""Two helpers each draw from the key field of the same state."""
import jax
import jax.numpy as jnp

from dynamics import Town, one_day


def main():
    town = Town(sick=jnp.arange(400) % 2 == 0, key=jax.random.key(19))
    return one_day(town)  # allow: JAX2


# --- proof ---
_, exposed, recovered = main()
assert jnp.array_equal(exposed, recovered)
