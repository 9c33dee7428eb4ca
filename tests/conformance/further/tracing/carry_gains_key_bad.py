"""The scan body adds an entry to a dict carry."""
from jax import lax


def track(xs):
    def body(stats, x):
        stats = {**stats, "total": stats["total"] + x}  # allow: JAX3
        stats["last"] = x  # allow: JAX3
        return stats, stats["last"]  # allow: JAX3
    return lax.scan(body, dict(total=0.0), xs)  # expect: JAX3


# --- proof ---
import jax.numpy as jnp
import pytest

with pytest.raises(TypeError, match="structure"):
    track(jnp.ones(3))
