"""A Linen head computes its flattened size with jnp.prod and int() under jit."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class DigitNet(nn.Module):
    @nn.compact
    def __call__(self, images):
        x = nn.relu(nn.Conv(4, (3, 3))(images))
        features = int(jnp.prod(jnp.array(x.shape[1:])))  # expect: JAX3
        return nn.Dense(10)(x.reshape(-1, features))


def main():
    net, images = DigitNet(), jnp.ones((2, 6, 6, 1))
    variables = net.init(jax.random.key(0), images)
    predict = jax.jit(net.apply)  # allow: JAX3
    return predict(variables, images)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
