"""make_rng is called twice with the same stream name."""
from functools import partial

import flax.linen as nn
import jax.random as jr


class NoisyDense(nn.Module):
    @nn.compact
    def __call__(self, x):
        rng = partial(self.make_rng, "noise")
        eps_in = jr.normal(rng(), x.shape)
        eps_out = jr.normal(rng(), x.shape)
        return nn.Dense(x.shape[-1])(x * eps_in) * eps_out, (eps_in, eps_out)


# --- proof ---
import jax.numpy as jnp

(_, eps), _ = NoisyDense().init_with_output({"params": jr.key(0), "noise": jr.key(1)}, jnp.ones(4))
assert not (jnp.array_equal(*eps))
