"""Each member of an NNX ensemble gets a new Rngs made from the same key."""
import jax
import jax.numpy as jnp
from flax import nnx


class Dynamics(nnx.Module):
    def __init__(self, width, *, rngs):
        self.hidden = nnx.Linear(width, 8, rngs=rngs)  # allow: JAX2
        self.out = nnx.Linear(8, width, rngs=rngs)  # allow: JAX2

    def __call__(self, state):
        return self.out(nnx.tanh(self.hidden(state)))


def make_ensemble(key, size):
    return [Dynamics(3, rngs=nnx.Rngs(key)) for _ in range(size)]  # expect: JAX2


def main():
    members = make_ensemble(jax.random.key(1), 4)  # allow: JAX2
    return jnp.stack([member(jnp.ones(3)) for member in members]).std(axis=0)


# --- proof ---
assert main().max() < 1e-6
