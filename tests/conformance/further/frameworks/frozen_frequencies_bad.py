"""A random projection is marked static to keep it from being trained."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Features(eqx.Module):
    frequencies: jax.Array = eqx.field(static=True)  # allow: JAX8

    def __init__(self, size, key):
        self.frequencies = 10.0 * jax.random.normal(key, (size,))  # expect: JAX8

    def __call__(self, x):
        return jnp.sin(self.frequencies * x)


@eqx.filter_jit
def embed(features, x):
    return features(x)


def main():
    keys = jax.random.split(jax.random.key(0))
    return [embed(Features(3, key), jnp.ones(())) for key in keys]  # allow: JAX8


# --- proof ---
import pytest

with pytest.warns(UserWarning, match="being set as static"), pytest.raises(ValueError):
    main()
