"""The sampler's `k` is never passed to the jitted function: it is a default or bound beforehand."""
from functools import partial

import jax
import jax.numpy as jnp


def truncate(logits, k=2):
    best, _ = jax.lax.top_k(logits, k)
    return jnp.where(logits < best[..., -1:], -jnp.inf, logits)


narrow = jax.jit(truncate)
wide = jax.jit(partial(truncate, k=3))


def main():
    logits = jnp.arange(5.0)
    return narrow(logits), wide(logits)


# --- proof ---
assert [int(jnp.isfinite(out).sum()) for out in main()] == [2, 3]
