"""The keyword is bound inside jit."""
from functools import partial

import jax
import jax.numpy as jnp


def pool(x, average):
    return x.mean() if average else x.max()


POOLS = {name: jax.jit(partial(pool, average=flag)) for name, flag in [("mean", True), ("max", False)]}


def main():
    return POOLS["mean"](jnp.arange(3.0))


# --- proof ---
out = main()
assert out == 1
