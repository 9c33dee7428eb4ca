"""The size comes from np.prod of the shape, which stays concrete."""
import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np


class DigitNet(nn.Module):
    @nn.compact
    def __call__(self, images):
        x = nn.relu(nn.Conv(4, (3, 3))(images))
        features = int(np.prod(np.array(x.shape[1:])))
        return nn.Dense(10)(x.reshape(-1, features))


def main():
    net, images = DigitNet(), jnp.ones((2, 6, 6, 1))
    variables = net.init(jax.random.key(0), images)
    predict = jax.jit(net.apply)
    return predict(variables, images)


# --- proof ---
assert main().shape == (2, 10)
