"""The argument is bound by functools.partial inside the Partial."""
from functools import partial

import jax
import jax.numpy as jnp


def smooth(passes, x):
    for _ in range(passes):
        x = 0.5 * (x + jnp.roll(x, 1))
    return x


@jax.jit
def apply(fn, x):
    return fn(x)


def main():
    op = jax.tree_util.Partial(partial(smooth, 2))
    return apply(op, jnp.ones(4))


# --- proof ---
out = main()
assert out.sum() == 4
