"""The name jit is NNX's, which carries the metrics' changes out."""
import jax.numpy as jnp
from flax import nnx
from flax.nnx import jit


@jit
def eval_step(metrics, predicted, observed):
    metrics.update(error=jnp.abs(predicted - observed))


def main():
    metrics = nnx.MultiMetric(error=nnx.metrics.Average("error"))
    for observed in jnp.ones((2, 3)):
        eval_step(metrics, jnp.zeros(3), observed)
    return metrics.compute()["error"]


# --- proof ---
assert main() == 1.0
