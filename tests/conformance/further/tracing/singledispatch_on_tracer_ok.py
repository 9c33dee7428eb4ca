"""Dispatch sends tracers to the array rule and Python numbers to math."""
import functools
import math
import jax
import jax.numpy as jnp


@functools.singledispatch
def softplus(x):
    return math.log1p(math.exp(x))


@softplus.register(jax.Array)
@softplus.register(jax.core.Tracer)
def _(x):
    return jnp.logaddexp(x, 0.0)


@jax.jit
def positive_scale(raw):
    return softplus(raw) / softplus(0.0)


# --- proof ---
import numpy as np
assert np.allclose(positive_scale(jnp.zeros(2)), 1)
