"""A partial binds the shape, and the same key also goes to eval_shape, which draws nothing."""
from functools import partial

import jax
import jax.numpy as jnp


def photon_counts(rate, *, key, shape):
    return jax.random.poisson(key, rate, shape)


def observe(key, pixels):
    expose = partial(photon_counts, shape=(pixels,))
    layout = jax.eval_shape(expose, 20.0, key=key)
    on_source, off_source = (expose(20.0, key=k) for k in jax.random.split(key))
    return (on_source - off_source).astype(layout.dtype)


def main():
    return jnp.var(observe(jax.random.key(30), 200))


# --- proof ---
assert main() > 20
