"""random.choice picks the augmentation once, at trace time."""
import random
from functools import partial

import jax
import jax.numpy as jnp

OPS = {"flip": jnp.flip, "negate": jnp.negative, "square": jnp.square}


def pick():
    return random.choice(sorted(OPS))  # expect: JAX1


@partial(jax.jit, static_argnames="name")
def augment(x, name=None):
    return OPS[name or pick()](x)  # allow: JAX1


def main():
    x = jnp.array([2.0, 3.0])
    return [augment(x) for _ in range(40)]  # allow: JAX1


# --- proof ---
assert len({tuple(v.tolist()) for v in main()}) == 1
