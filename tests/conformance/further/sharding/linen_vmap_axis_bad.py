"""A module's collective names an axis that nn.vmap does not bind."""
from functools import partial

import flax.linen as nn
import jax.numpy as jnp
import jax.random as jr
from jax import lax


class Centre(nn.Module):
    over: str = "members"

    @nn.compact
    def __call__(self, x):
        y = nn.Dense(2)(x)
        return y - lax.pmean(y, self.over)  # expect: JAX5


def main():
    lift = partial(nn.vmap, variable_axes={"params": 0}, split_rngs={"params": True})
    ensemble = lift(Centre, spmd_axis_name="members")()  # allow: JAX5
    return ensemble.init_with_output(jr.key(0), jnp.ones((3, 2)))[0]  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(NameError, match="unbound axis"):
    main()
