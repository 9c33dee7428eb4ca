"""Dropout's stream advances inside plain jax.jit only, so every sample has the same mask."""
import jax
import jax.numpy as jnp
from flax import nnx


class Surrogate(nnx.Module):
    def __init__(self, rngs):
        self.lift = nnx.Linear(2, 16, rngs=rngs)
        self.drop = nnx.Dropout(0.5, rngs=rngs)
        self.read = nnx.Linear(16, 1, rngs=rngs)

    def __call__(self, x):
        return self.read(self.drop(nnx.gelu(self.lift(x))))  # allow: JAX8


@jax.jit  # allow: JAX8
def predict(model: Surrogate, x):  # allow: JAX8
    return model(x)[:, 0]  # expect: JAX8


def upper_confidence(model, candidates, samples=6):
    draws = jnp.stack([predict(model, candidates) for _ in range(samples)])  # allow: JAX8
    return draws.mean(0) + 2.0 * draws.std(0), draws


def main():
    return upper_confidence(Surrogate(nnx.Rngs(0)), jnp.ones((3, 2)))


# --- proof ---
_, draws = main()
assert (draws == draws[0]).all()
