"""A keyword bound outside jit is traced."""
from functools import partial

import jax
import jax.numpy as jnp


def pool(x, average):
    return x.mean() if average else x.max()  # expect: JAX3


POOLS = {name: partial(jax.jit(pool), average=flag) for name, flag in [("mean", True), ("max", False)]}  # allow: JAX3


def main():
    return POOLS["mean"](jnp.arange(3.0))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
