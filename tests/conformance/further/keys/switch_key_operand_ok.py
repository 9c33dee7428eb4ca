"""Every proposal gets the same key, and only one of them runs."""
from functools import partial
import jax
import jax.random as jr


def gaussian(key, x, scale):
    return x + scale * jr.normal(key, x.shape)


def box(width, key, x):
    return x + jr.uniform(key, x.shape, minval=-width, maxval=width)


def independent(key, *rest):
    return jr.laplace(key, rest[0].shape)


PROPOSALS = (partial(gaussian, scale=0.1), partial(box, 2.0), independent)


def propose(kind, key, x):
    return jax.lax.switch(kind, PROPOSALS, key, x)


# --- proof ---
import jax.numpy as jnp
import numpy as np
key, x = jr.key(0), jnp.zeros(2)
for kind in range(3):
    assert np.allclose(jax.jit(propose)(kind, key, x), PROPOSALS[kind](key, x))
