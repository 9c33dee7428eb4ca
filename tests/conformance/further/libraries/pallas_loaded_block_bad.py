"""A Pallas kernel stores into the array that it loaded, not into the Ref."""
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl


def clear_edge(target):
    target[0] = 0.0  # expect: JAX4


def kernel(x_ref, out_ref):
    block = 2 * x_ref[...]
    clear_edge(block)  # allow: JAX4
    out_ref[...] = block


def main():
    x = jnp.ones(4)
    return pl.pallas_call(kernel, jax.ShapeDtypeStruct(x.shape, x.dtype), interpret=True)(x)


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
