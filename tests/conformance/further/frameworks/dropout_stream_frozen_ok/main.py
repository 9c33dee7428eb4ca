"""The dropout under jax.jit is deterministic, so the module does not change."""
import jax
import jax.numpy as jnp
from flax import nnx

from forecaster import Forecaster


@jax.jit
def predict(model, x):
    return model(x)


def main():
    model = Forecaster(nnx.Rngs(0))
    model.eval()
    return [predict(model, jnp.ones(4)) for _ in range(2)]


# --- proof ---
first, second = main()
assert (first == second).all()
predict = nnx.jit(predict.__wrapped__)
first, second = main()
assert (first == second).all()
