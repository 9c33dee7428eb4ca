"""The choice is made outside and passed as a static name."""
import random
from functools import partial

import jax
import jax.numpy as jnp

OPS = {"flip": jnp.flip, "negate": jnp.negative, "square": jnp.square}


def pick():
    return random.choice(sorted(OPS))


@partial(jax.jit, static_argnames="name")
def augment(x, name=None):
    return OPS[name](x)


def main():
    x = jnp.array([2.0, 3.0])
    return [augment(x, pick()) for _ in range(40)]


# --- proof ---
assert not (len({tuple(v.tolist()) for v in main()}) == 1)
