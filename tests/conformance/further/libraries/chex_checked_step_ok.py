"""Chex's own assertions test the traced value, and the plain assert tests its shape."""
import chex
import jax
import jax.numpy as jnp


@chex.chexify
@jax.jit
@chex.assert_max_traces(n=1)
def log_returns(prices):
    chex.assert_rank(prices, 1)
    assert prices.shape[0] > 1
    chex.assert_tree_all_finite(prices)
    return jnp.diff(jnp.log(prices))


def main():
    return log_returns(jnp.ones(3))


# --- proof ---
assert main().tolist() == [0.0, 0.0]
