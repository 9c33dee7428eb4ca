"""nn.vmap binds the axis."""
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
        return y - lax.pmean(y, self.over)


def main():
    lift = partial(nn.vmap, variable_axes={"params": 0}, split_rngs={"params": True})
    ensemble = lift(Centre, axis_name="members")()
    return ensemble.init_with_output(jr.key(0), jnp.ones((3, 2)))[0]


# --- proof ---
out = main()
assert jnp.allclose(out.sum(0), 0, atol=1e-5)
