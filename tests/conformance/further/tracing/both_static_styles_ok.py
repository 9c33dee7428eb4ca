"""The call uses each style as it was declared."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnums=(1,), static_argnames=("descending",))
def ranked(x, k, descending):
    order = jnp.argsort(x)
    if descending:
        order = order[::-1]
    return order[:k]


def main():
    return ranked(jnp.arange(5.0), 2, descending=True)


# --- proof ---
out = main()
assert out.tolist() == [4, 3]
