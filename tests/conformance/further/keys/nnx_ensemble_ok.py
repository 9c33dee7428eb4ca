"""Each member of an NNX ensemble gets the same Rngs object, which advances itself."""
import jax
import jax.numpy as jnp
from flax import nnx


class Dynamics(nnx.Module):
    def __init__(self, width, *, rngs):
        self.hidden = nnx.Linear(width, 8, rngs=rngs)
        self.out = nnx.Linear(8, width, rngs=rngs)

    def __call__(self, state):
        return self.out(nnx.tanh(self.hidden(state)))


def make_ensemble(key, size):
    rngs = nnx.Rngs(key)
    return [Dynamics(3, rngs=rngs) for _ in range(size)]


def main():
    members = make_ensemble(jax.random.key(1), 4)
    return jnp.stack([member(jnp.ones(3)) for member in members]).std(axis=0)


# --- proof ---
assert main().min() > 1e-3
