"""The Haiku module branches on a flag that the jitted apply takes as static."""
import haiku as hk
import jax
import jax.numpy as jnp


class Gate(hk.Module):
    def __call__(self, x, training):
        scale = hk.get_parameter("scale", (), init=jnp.ones)
        if training:
            x = x + 0.1 * jax.random.normal(hk.next_rng_key(), x.shape)
        return scale * x


network = hk.transform(lambda x, training: Gate()(x, training))


def main():
    first, second = jax.random.split(jax.random.key(0))
    params = network.init(first, jnp.ones(2), True)
    apply = jax.jit(network.apply, static_argnums=3)
    return apply(params, second, jnp.ones(2), True)


# --- proof ---
assert main().shape == (2,)
