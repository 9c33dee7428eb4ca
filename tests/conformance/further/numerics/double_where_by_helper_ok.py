"""The operand is made safe in a helper before the singular operation."""
import jax
import jax.numpy as jnp


def masked(mask, x, filler=1.0):
    return jax.lax.select(mask, x, jnp.full_like(x, filler))


def neg_entropy(p):
    positive = p > 0
    p = masked(positive, p)
    return jnp.sum(jnp.where(positive, p * jnp.log(p), 0.0))


slope = jax.grad(neg_entropy)(jnp.array([0.0, 1.0]))


# --- proof ---
assert slope.tolist() == [0, 1]
