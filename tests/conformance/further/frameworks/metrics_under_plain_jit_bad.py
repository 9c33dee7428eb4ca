"""NNX metrics are updated inside jax.jit, so they stay empty."""
import jax.numpy as jnp
from flax import nnx
from jax import jit


@jit
def eval_step(metrics, predicted, observed):  # allow: JAX8
    metrics.update(error=jnp.abs(predicted - observed))  # allow: JAX8


def main():
    metrics = nnx.MultiMetric(error=nnx.metrics.Average("error"))
    for observed in jnp.ones((2, 3)):
        eval_step(metrics, jnp.zeros(3), observed)  # expect: JAX8
    return metrics.compute()["error"]


# --- proof ---
assert jnp.isnan(main())
