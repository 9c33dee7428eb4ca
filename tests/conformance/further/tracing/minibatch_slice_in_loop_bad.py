"""A fori_loop body slices its minibatch with the loop index."""
import jax
import jax.numpy as jnp

BATCH = 4


@jax.jit
def run_epoch(weight, xs, ys):
    def sgd(i, w):
        rows = slice(i * BATCH, (i + 1) * BATCH)  # allow: JAX3
        x, y = xs[rows], ys[rows]  # expect: JAX3
        return w - 0.1 * jnp.mean((w * x - y) * x)

    batches = xs.shape[0] // BATCH
    return jax.lax.fori_loop(0, batches, sgd, weight)  # allow: JAX3


def main():
    return run_epoch(jnp.zeros(()), jnp.ones(12), jnp.ones(12))


# --- proof ---
import pytest

with pytest.raises(IndexError, match="(?i)slice"):
    main()
