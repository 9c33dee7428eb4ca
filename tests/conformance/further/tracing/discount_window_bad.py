"""A fori_loop body slices the rewards from the loop's index."""
import jax
import jax.numpy as jnp


@jax.jit(static_argnames="n")
def n_step_returns(rewards, gamma, n):
    discounts = gamma ** jnp.arange(n)
    count = len(rewards) - n + 1

    def window(t):
        return rewards[t : t + n] @ discounts  # expect: JAX3

    return jax.lax.fori_loop(0, count, lambda t, out: out.at[t].set(window(t)), jnp.zeros(count))  # allow: JAX3


def main():
    return n_step_returns(jnp.arange(4.0), 0.5, n=2)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(IndexError, match="(?i)slice"):
    main()
