"""The Linen layer makes a key from a literal seed in its call, so the latent noise is fixed."""
import jax
import jax.numpy as jnp
from flax import linen


class Bottleneck(linen.Module):
    latents: int

    def setup(self):
        self.to_mean = linen.Dense(self.latents)
        self.to_logvar = linen.Dense(self.latents)

    def __call__(self, h):
        mean, logvar = self.to_mean(h), self.to_logvar(h)
        eps = jax.random.normal(jax.random.PRNGKey(0), mean.shape)  # expect: JAX2
        kl = 0.5 * jnp.sum(mean**2 + jnp.exp(logvar) - logvar - 1)
        return mean + jnp.exp(0.5 * logvar) * eps, kl


def posterior_samples(seed, h, count):
    layer = Bottleneck(latents=2)
    variables = layer.init(jax.random.PRNGKey(seed), h)  # allow: JAX2
    return [layer.apply(variables, h)[0] for _ in range(count)]  # allow: JAX2


# --- proof ---
samples = {float(z[0]) for z in posterior_samples(1, jnp.ones(3), 4)}
assert len(samples) == 1
