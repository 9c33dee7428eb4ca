"""Literal seeds serve only to initialise and to read shapes; the layer draws from make_rng."""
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
        eps = jax.random.normal(self.make_rng("latent"), mean.shape)
        kl = 0.5 * jnp.sum(mean**2 + jnp.exp(logvar) - logvar - 1)
        return mean + jnp.exp(0.5 * logvar) * eps, kl


def parameter_counts(widths, h):
    counts = {}
    for width in widths:
        shapes = jax.eval_shape(Bottleneck(width).init, jax.random.PRNGKey(0), h)
        counts[width] = sum(leaf.size for leaf in jax.tree.leaves(shapes))
    return counts


def posterior_samples(seed, h, count):
    layer = Bottleneck(latents=2)
    init_key, *keys = jax.random.split(jax.random.PRNGKey(seed), count + 1)
    variables = layer.init(init_key, h)
    return [layer.apply(variables, h, rngs={"latent": k})[0] for k in keys]


# --- proof ---
samples = {float(z[0]) for z in posterior_samples(1, jnp.ones(3), 4)}
assert len(samples) == 4 and parameter_counts([2], jnp.ones(3)) == {2: 16}
