"""Dropout under plain jax.jit draws from a key that is passed in, so the module never changes."""
import jax
import jax.numpy as jnp
from flax import nnx


class Surrogate(nnx.Module):
    def __init__(self, rngs):
        self.lift = nnx.Linear(2, 16, rngs=rngs)
        self.drop = nnx.Dropout(0.5)
        self.read = nnx.Linear(16, 1, rngs=rngs)

    def __call__(self, x, rngs):
        return self.read(self.drop(nnx.gelu(self.lift(x)), rngs=rngs))


@jax.jit
def predict(model: Surrogate, x, key):
    return model(x, nnx.Rngs(dropout=key))[:, 0]


def upper_confidence(model, candidates, key, samples=6):
    draws = jnp.stack([predict(model, candidates, k) for k in jax.random.split(key, samples)])
    return draws.mean(0) + 2.0 * draws.std(0), draws


def main():
    return upper_confidence(Surrogate(nnx.Rngs(0)), jnp.ones((3, 2)), jax.random.key(1))


# --- proof ---
_, draws = main()
assert len(set(draws[:, 0].tolist())) == 6
