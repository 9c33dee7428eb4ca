"""A helper of the kernel stores into the Ref that it is handed."""
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl


def clear_edge(target):
    target[0] = 0.0


def kernel(x_ref, out_ref):
    block = 2 * x_ref[...]
    out_ref[...] = block
    clear_edge(out_ref)


def main():
    x = jnp.ones(4)
    return pl.pallas_call(kernel, jax.ShapeDtypeStruct(x.shape, x.dtype), interpret=True)(x)


# --- proof ---
assert main().tolist() == [0.0, 2.0, 2.0, 2.0]
