"""One Rngs object feeds many layers and draws; it advances itself."""
import jax
from flax import nnx


class NoisyNet(nnx.Module):
    def __init__(self, rngs):
        self.first = nnx.Linear(2, 2, rngs=rngs)
        self.second = nnx.Linear(2, 2, rngs=rngs)
        self.rngs = rngs

    def __call__(self, x):
        x = self.first(x) + jax.random.normal(self.rngs.noise(), x.shape)
        return self.second(x) + jax.random.normal(self.rngs.noise(), x.shape)


@nnx.jit
def act(net, observation):
    return net(observation)


# --- proof ---
import jax.numpy as jnp
import numpy as np
net = NoisyNet(nnx.Rngs(0, noise=1))
assert not np.allclose(net.first.kernel[...], net.second.kernel[...])
assert not np.allclose(act(net, jnp.ones(2)), act(net, jnp.ones(2)))
