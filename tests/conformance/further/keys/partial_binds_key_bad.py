"""A partial binds the key once, and is called for the source and for the background."""
from functools import partial

import jax
import jax.numpy as jnp


def photon_counts(rate, *, key, shape):
    return jax.random.poisson(key, rate, shape)  # allow: JAX2


def observe(key, pixels):
    expose = partial(photon_counts, key=key, shape=(pixels,))  # allow: JAX2
    on_source = expose(20.0)  # allow: JAX2
    off_source = expose(20.0)  # expect: JAX2
    return on_source - off_source


def main():
    return jnp.var(observe(jax.random.key(30), 200))  # allow: JAX2


# --- proof ---
assert main() == 0
