"""Only the projection's shape is static, and stop_gradient keeps it from being trained."""
import equinox as eqx
import jax
import jax.numpy as jnp
from jax import lax


class Features(eqx.Module):
    frequencies: jax.Array
    shape: tuple = eqx.field(static=True)

    def __init__(self, size, key):
        self.frequencies = 10.0 * jax.random.normal(key, (size,))
        self.shape = self.frequencies.shape

    def __call__(self, x):
        return jnp.sin(lax.stop_gradient(self.frequencies) * x).reshape(self.shape)


@eqx.filter_jit
def embed(features, x):
    return features(x)


def main():
    keys = jax.random.split(jax.random.key(0))
    return [embed(Features(3, key), jnp.ones(())) for key in keys]


# --- proof ---
assert len(main()) == 2
