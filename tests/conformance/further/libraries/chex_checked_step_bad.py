"""A plain assert tests a traced value behind chex.chexify and assert_max_traces."""
import chex
import jax
import jax.numpy as jnp


@chex.chexify
@jax.jit
@chex.assert_max_traces(n=1)
def log_returns(prices):
    chex.assert_rank(prices, 1)
    assert jnp.isfinite(prices).all()  # expect: JAX3
    return jnp.diff(jnp.log(prices))


def main():
    return log_returns(jnp.ones(3))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
