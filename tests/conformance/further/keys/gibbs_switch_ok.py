"""Every branch of a switch draws from the same key, and only one runs."""
import jax
import jax.numpy as jnp
from jax import lax


def small_move(key, x):
    return x + jax.random.uniform(key, minval=-0.1, maxval=0.1)


def large_move(key, x):
    return x + jax.random.uniform(key, minval=-1.0, maxval=1.0)


def propose(key, x):
    pick_key, key = jax.random.split(key)
    large = jax.random.bernoulli(pick_key)
    return lax.switch(large.astype(int), [small_move, large_move], key, x)


def main():
    keys = jax.random.split(jax.random.key(10), 2000)
    return jax.vmap(propose)(keys, jnp.zeros(2000))


# --- proof ---
assert main().max() > 0.9 and abs(main().mean()) < 0.05
