"""One where guards the division, and a helper has already kept the divisor from zero."""
import jax
import jax.numpy as jnp

import so3


def alignment_error(w, source, target):
    return jnp.mean((source @ so3.exp(w).T - target) ** 2)


def register(source, target, steps=5):
    gradient = jax.jit(jax.grad(alignment_error))
    w = jnp.zeros(3)
    for _ in range(steps):
        w = w - gradient(w, source, target)
    return w


# --- proof ---
w = register(jnp.eye(3), jnp.roll(jnp.eye(3), 1, 0))
assert jnp.isfinite(w).all() and jnp.abs(w).sum() > 0
