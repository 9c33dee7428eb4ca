"""Two NNX critics get separate Rngs objects built from the same key."""
import jax
import jax.numpy as jnp
from flax import nnx


class Critic(nnx.Module):
    def __init__(self, features, rngs):
        self.hidden = nnx.Linear(features, 16, rngs=rngs)  # allow: JAX2
        self.head = nnx.Linear(16, 1, rngs=rngs)  # allow: JAX2

    def __call__(self, x):
        return self.head(nnx.relu(self.hidden(x)))


def build_critics(key, features):
    first = Critic(features, nnx.Rngs(key))  # allow: JAX2
    second = Critic(features, nnx.Rngs(key))  # expect: JAX2
    return first, second


def main():
    first, second = build_critics(jax.random.key(3), 5)  # allow: JAX2
    observation = jnp.ones(5)
    return first(observation), second(observation)


# --- proof ---
assert jnp.array_equal(*main())
