"""A Pallas kernel branches in Python on its program id."""
from functools import partial

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl


def accumulate(x_ref, total_ref, *, square):
    if pl.program_id(0) == 0:  # expect: JAX3
        total_ref[...] = jnp.zeros_like(total_ref)
    block = x_ref[...]
    if square:
        block = block * block
    total_ref[...] += block


def main():
    return pl.pallas_call(  # allow: JAX3
        partial(accumulate, square=True),
        out_shape=jax.ShapeDtypeStruct((4,), jnp.float32),
        grid=(2,),
        in_specs=[pl.BlockSpec((4,), lambda i: (i,))],
        out_specs=pl.BlockSpec((4,), lambda i: (0,)),
        interpret=True,
    )(jnp.ones(8))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
