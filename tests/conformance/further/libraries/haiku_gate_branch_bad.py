"""A Haiku module branches on its input, and the transformed apply is jitted."""
import haiku as hk
import jax
import jax.numpy as jnp


class Gate(hk.Module):
    def __call__(self, x, training):
        scale = hk.get_parameter("scale", (), init=jnp.ones)
        if training:  # expect: JAX3
            x = x + 0.1 * jax.random.normal(hk.next_rng_key(), x.shape)
        return scale * x


network = hk.transform(lambda x, training: Gate()(x, training))


def main():
    first, second = jax.random.split(jax.random.key(0))
    params = network.init(first, jnp.ones(2), True)
    apply = jax.jit(network.apply)  # allow: JAX3
    return apply(params, second, jnp.ones(2), True)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
