"""The convergence check reads the ranks that the update has just donated."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnames=("ranks",))
def power_step(links, ranks):
    return 0.85 * links @ ranks + 0.15 / ranks.shape[0]


def main():
    links = jnp.array([[0.0, 0.5, 1.0], [0.5, 0.0, 0.0], [0.5, 0.5, 0.0]])
    ranks = jnp.full(3, 1 / 3)
    for _ in range(20):
        updated = power_step(links, ranks)  # allow: JAX4
        if jnp.abs(updated - ranks).max() < 1e-6:  # expect: JAX4
            break
        ranks = updated
    return ranks  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
