"""One make_rng result feeds two draws."""
import flax.linen as nn
import jax.random as jr


class NoisyDense(nn.Module):
    @nn.compact
    def __call__(self, x):
        rng = self.make_rng("noise")  # allow: JAX2
        eps_in = jr.normal(rng, x.shape)  # allow: JAX2
        eps_out = jr.normal(rng, x.shape)  # expect: JAX2
        return nn.Dense(x.shape[-1])(x * eps_in) * eps_out, (eps_in, eps_out)


# --- proof ---
import jax.numpy as jnp

(_, eps), _ = NoisyDense().init_with_output({"params": jr.key(0), "noise": jr.key(1)}, jnp.ones(4))
assert jnp.array_equal(*eps)
