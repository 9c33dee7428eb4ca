"""Both helpers draw from the key field, which is replaced between them."""
import jax
import jax.numpy as jnp

from dynamics import Town, one_day


def main():
    town = Town(sick=jnp.arange(400) % 2 == 0, key=jax.random.key(19))
    return one_day(town)


# --- proof ---
_, exposed, recovered = main()
assert 0.3 < jnp.mean(exposed != recovered) < 0.55
