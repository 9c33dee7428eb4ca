"""The small-angle branch of a rotation is chosen by one where, and the fit starts at zero."""
import jax
import jax.numpy as jnp

import so3


def alignment_error(w, source, target):
    return jnp.mean((source @ so3.exp(w).T - target) ** 2)  # allow: JAX7


def register(source, target, steps=5):
    gradient = jax.jit(jax.grad(alignment_error))  # allow: JAX7
    w = jnp.zeros(3)
    for _ in range(steps):
        w = w - gradient(w, source, target)  # allow: JAX7
    return w


# --- proof ---
assert jnp.isnan(register(jnp.eye(3), jnp.roll(jnp.eye(3), 1, 0))).all()
