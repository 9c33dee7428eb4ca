"""Under grad alone, comparisons are concrete, so one-argument where works."""
import jax
import jax.numpy as jnp


def hinge(weights, x, y):
    margins = y * (x @ weights)
    (violations,) = jnp.where(margins < 1)
    if violations.size == 0:
        return 0.0 * weights.sum()
    return jnp.sum(1 - margins[violations])


def subgradient_step(weights, x, y, rate=1.0):
    return weights - rate * jax.grad(hinge)(weights, x, y)


# --- proof ---
x, y = jnp.eye(2), jnp.array([1.0, -1.0])
weights = subgradient_step(jnp.zeros(2), x, y)
assert weights.tolist() == subgradient_step(weights, x, y).tolist() == [1, -1]
