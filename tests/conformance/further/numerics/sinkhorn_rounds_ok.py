"""The number of rounds is static, so the differentiated fori_loop is a scan."""
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax


def transport_cost(cost, rounds):
    kernel = jnp.exp(-cost)
    scale = lax.fori_loop(0, rounds, lambda _, u: 1 / (kernel @ u), jnp.ones(len(cost)))
    return jnp.sum(scale[:, None] * kernel * cost)


@partial(jax.jit, static_argnames="rounds")
def sensitivity(cost, rounds):
    return jax.grad(transport_cost)(cost, rounds)


def main():
    return sensitivity(1 - jnp.eye(2), 5)


# --- proof ---
assert jnp.isfinite(main()).all()
