"""NumPy's metadata functions do not convert a tracer."""
import math
import jax
import jax.numpy as jnp
import numpy as np


@jax.jit
def stable_normalise(x):
    if np.ndim(x) == 1 and np.issubdtype(x.dtype, np.floating):
        x = x[None]
    floor = float(np.finfo(x.dtype).eps)
    width = int(np.prod(np.shape(x)[1:]))
    if not jnp.iscomplexobj(x) and np.size(x) > 0:
        x = x.reshape(-1, width)
    return x / (jnp.linalg.norm(x, axis=1, keepdims=True) + floor) * math.sqrt(width)


# --- proof ---
assert np.allclose(stable_normalise(jnp.ones(4)), np.ones((1, 4)))
