"""A Linen VAE draws its epsilon from PRNGKey(0) inside the layer's call."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class Posterior(nn.Module):
    latents: int

    @nn.compact
    def __call__(self, x):
        mean, log_var = nn.Dense(self.latents)(x), nn.Dense(self.latents)(x)
        epsilon = jax.random.normal(jax.random.PRNGKey(0), mean.shape)  # expect: JAX2
        return mean + jnp.exp(0.5 * log_var) * epsilon


def main():
    model, x = Posterior(latents=3), jnp.ones((2, 5))
    variables = model.init(jax.random.PRNGKey(42), x)  # allow: JAX2
    return [model.apply(variables, x) for _ in range(3)]  # allow: JAX2


# --- proof ---
a, b, c = main()
assert jnp.array_equal(a, b) and jnp.array_equal(b, c)
