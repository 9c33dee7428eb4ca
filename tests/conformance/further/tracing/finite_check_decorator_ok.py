"""The value check wraps the compiled function; only the shape check is traced."""
import functools

import jax
import jax.numpy as jnp
from jax.scipy.special import logsumexp


def finite_output(fn):
    @functools.wraps(fn)
    def wrapper(*args, **kwargs):
        result = fn(*args, **kwargs)
        assert jnp.isfinite(result).all(), "solver diverged"
        return result

    return wrapper


@finite_output
@jax.jit
def sinkhorn_sweep(log_plan):
    assert log_plan.shape[0] == log_plan.shape[1], "expected a square plan"
    log_plan = log_plan - logsumexp(log_plan, axis=1, keepdims=True)
    return log_plan - logsumexp(log_plan, axis=0, keepdims=True)


def main(epsilon=0.5):
    points = jnp.arange(3.0)
    log_plan = -((points[:, None] - points) ** 2) / epsilon
    for _ in range(4):
        log_plan = sinkhorn_sweep(log_plan)
    return jnp.exp(log_plan)


# --- proof ---
assert jnp.allclose(main().sum(0), 1.0)
