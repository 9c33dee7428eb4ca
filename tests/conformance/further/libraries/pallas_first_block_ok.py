"""The kernel branches in Python on a bound option, uses pl.when, and stores into its Ref."""
from functools import partial

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl


def accumulate(x_ref, total_ref, *, square):
    @pl.when(pl.program_id(0) == 0)
    def _():
        total_ref[...] = jnp.zeros_like(total_ref)

    block = x_ref[...]
    if square:
        block = block * block
    total_ref[...] += block


def main():
    return pl.pallas_call(
        partial(accumulate, square=True),
        out_shape=jax.ShapeDtypeStruct((4,), jnp.float32),
        grid=(2,),
        in_specs=[pl.BlockSpec((4,), lambda i: (i,))],
        out_specs=pl.BlockSpec((4,), lambda i: (0,)),
        interpret=True,
    )(jnp.ones(8))


# --- proof ---
assert main().tolist() == [2.0] * 4
