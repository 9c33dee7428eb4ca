"""Dropout advances its stream only in the copy that jax.jit makes, so every mask is the same."""
import jax
import jax.numpy as jnp
from flax import nnx

from forecaster import Forecaster


@jax.jit
def predict(model, x):  # allow: JAX8
    return model(x)  # allow: JAX8


def main():
    model = Forecaster(nnx.Rngs(0))
    return [predict(model, jnp.ones(4)) for _ in range(2)]  # expect: JAX8


# --- proof ---
first, second = main()
assert (first == second).all()
predict = nnx.jit(predict.__wrapped__)
first, second = main()
assert (first != second).any()
