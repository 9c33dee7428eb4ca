"""A sampler's `k` has a default, but the caller passes it, so top_k gets a tracer."""
import jax
import jax.numpy as jnp


def truncate(logits, k=2):
    best, _ = jax.lax.top_k(logits, k)  # expect: JAX3
    return jnp.where(logits < best[..., -1:], -jnp.inf, logits)


narrow = jax.jit(truncate)  # allow: JAX3


def main():
    logits = jnp.arange(5.0)
    return narrow(logits), narrow(logits, k=3)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises((TypeError, ValueError), match="(?i)tracer|traced|concrete"):
    main()
