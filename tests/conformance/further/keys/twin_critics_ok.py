"""Two NNX critics share one Rngs object, which advances by itself."""
import jax
import jax.numpy as jnp
from flax import nnx


class Critic(nnx.Module):
    def __init__(self, features, rngs):
        self.hidden = nnx.Linear(features, 16, rngs=rngs)
        self.head = nnx.Linear(16, 1, rngs=rngs)

    def __call__(self, x):
        return self.head(nnx.relu(self.hidden(x)))


def build_critics(key, features):
    rngs = nnx.Rngs(key)
    first = Critic(features, rngs)
    second = Critic(features, rngs)
    return first, second


def main():
    first, second = build_critics(jax.random.key(3), 5)
    observation = jnp.ones(5)
    return first(observation), second(observation)


# --- proof ---
assert not jnp.allclose(*main())
