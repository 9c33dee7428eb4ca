"""A key picks the kind of move, and the chosen branch draws its step from the same key."""
import jax
import jax.numpy as jnp
from jax import lax


def small_move(key, x):
    return x + jax.random.uniform(key, minval=-0.1, maxval=0.1)  # allow: JAX2


def large_move(key, x):
    return x + jax.random.uniform(key, minval=-1.0, maxval=1.0)  # allow: JAX2


def propose(key, x):
    pick_key = key
    large = jax.random.bernoulli(pick_key)  # allow: JAX2
    return lax.switch(large.astype(int), [small_move, large_move], key, x)  # expect: JAX2


def main():
    keys = jax.random.split(jax.random.key(10), 2000)
    return jax.vmap(propose)(keys, jnp.zeros(2000))  # allow: JAX2


# --- proof ---
assert main().max() <= 0.1 and main().mean() < -0.15
