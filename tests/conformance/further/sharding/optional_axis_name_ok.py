"""The collective runs only when an axis name is given."""
from functools import partial
import jax
import jax.numpy as jnp


def standardise(x, axis_name=None):
    mean = x.mean()
    if axis_name is not None:
        mean = jax.lax.pmean(mean, axis_name)
    return x - mean


def main():
    x = jnp.arange(8.0).reshape(4, 2)
    single = jax.jit(standardise)(x)
    split = jax.vmap(partial(standardise, axis_name="batch"), axis_name="batch")(x)
    return single, split


# --- proof ---
import numpy as np
single, split = main()
assert np.allclose(single, split) and single[0, 0] == -3.5
