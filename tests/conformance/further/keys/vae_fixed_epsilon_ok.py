"""The layer asks for a stream; a constant key serves only to work out shapes."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class Posterior(nn.Module):
    latents: int

    @nn.compact
    def __call__(self, x):
        mean, log_var = nn.Dense(self.latents)(x), nn.Dense(self.latents)(x)
        epsilon = jax.random.normal(self.make_rng("latent"), mean.shape)
        return mean + jnp.exp(0.5 * log_var) * epsilon


def parameter_count(model, x):
    shapes = jax.eval_shape(model.init, jax.random.PRNGKey(0), x)
    return sum(leaf.size for leaf in jax.tree.leaves(shapes))


def main():
    model, x = Posterior(latents=3), jnp.ones((2, 5))
    init_key, *keys = jax.random.split(jax.random.PRNGKey(42), 4)
    variables = model.init(init_key, x)
    samples = []
    for key in keys:
        print("parameters:", parameter_count(model, x))
        samples.append(model.apply(variables, x, rngs={"latent": key}))
    return samples


# --- proof ---
a, b, c = main()
assert not jnp.allclose(a, b) and not jnp.allclose(b, c)
