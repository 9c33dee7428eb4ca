"""The call whose result is dropped is NNX's optimizer.update, which does work in place."""
import jax.numpy as jnp
import optax
from flax import nnx


def fit(model, optimizer, x):
    for _ in range(2):
        grads = nnx.grad(lambda m: jnp.sum(m(x) ** 2))(model)
        optimizer.update(model, grads)
    return optimizer


def main():
    model = nnx.Linear(2, 1, rngs=nnx.Rngs(0))
    return fit(model, nnx.Optimizer(model, optax.sgd(0.1), wrt=nnx.Param), jnp.ones(2))


# --- proof ---
assert main().step[...] == 2
