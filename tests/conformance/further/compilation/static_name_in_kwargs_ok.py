"""A static name may match a keyword that only **options receives."""
from functools import partial
import jax
import jax.numpy as jnp


def _norm(x, *, axis, keepdims=False):
    return jnp.sqrt(jnp.sum(x * x, axis=axis, keepdims=keepdims))


@partial(jax.jit, static_argnames=("axis", "keepdims"))
def scaled_norm(x, scale, **options):
    return scale * _norm(x, **options)


def row_norms(x):
    return scaled_norm(x, 1.0, axis=-1, keepdims=True)


# --- proof ---
assert row_norms(jnp.array([[3.0, 4.0]])).tolist() == [[5]]
