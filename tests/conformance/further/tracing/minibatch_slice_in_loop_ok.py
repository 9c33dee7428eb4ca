"""The same slice sits in a Python loop under jit, where the index is an int."""
import jax
import jax.numpy as jnp

BATCH = 4


@jax.jit
def run_epoch(weight, xs, ys):
    def sgd(i, w):
        rows = slice(i * BATCH, (i + 1) * BATCH)
        x, y = xs[rows], ys[rows]
        return w - 0.1 * jnp.mean((w * x - y) * x)

    batches = xs.shape[0] // BATCH
    for i in range(batches):
        weight = sgd(i, weight)
    return weight


def main():
    return run_epoch(jnp.zeros(()), jnp.ones(12), jnp.ones(12))


# --- proof ---
assert jnp.isclose(main(), 1 - 0.9**3)
