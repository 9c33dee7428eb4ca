"""A checking decorator sits beneath jit, so its assert sees a tracer."""
import functools

import jax
import jax.numpy as jnp
from jax.scipy.special import logsumexp


def finite_output(fn):
    @functools.wraps(fn)
    def wrapper(*args, **kwargs):
        result = fn(*args, **kwargs)
        assert jnp.isfinite(result).all(), "solver diverged"  # expect: JAX3
        return result

    return wrapper


@jax.jit
@finite_output
def sinkhorn_sweep(log_plan):
    log_plan = log_plan - logsumexp(log_plan, axis=1, keepdims=True)
    return log_plan - logsumexp(log_plan, axis=0, keepdims=True)


def main(epsilon=0.5):
    points = jnp.arange(3.0)
    log_plan = -((points[:, None] - points) ** 2) / epsilon
    for _ in range(4):
        log_plan = sinkhorn_sweep(log_plan)
    return jnp.exp(log_plan)


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
