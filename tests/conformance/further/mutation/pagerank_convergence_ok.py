"""After the donation only the shape and dtype of the old ranks are read."""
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
        updated = power_step(links, ranks)
        assert updated.shape == ranks.shape and updated.dtype == ranks.dtype
        ranks = updated
    return ranks


# --- proof ---
assert jnp.isclose(main().sum(), 1.0)
