"""inplace=False is bound by a partial."""
from functools import partial

import jax.numpy as jnp
from jax import lax

scatter = partial(jnp.put_along_axis, axis=-1, inplace=False)


def top_mask(scores, k):
    _, best = lax.top_k(scores, k)
    return scatter(jnp.zeros_like(scores), best, 1.0)


# --- proof ---
out = top_mask(jnp.arange(4.0), 2)
assert out.tolist() == [0, 0, 1, 1]
