"""A NumPy object array holds tracers and is assigned in place."""
import jax
import jax.numpy as jnp
import numpy as np


@jax.jit
def block_kernel(scales):
    n = len(scales)
    blocks = np.empty((n, n), dtype=object)
    for i, j in np.ndindex(n, n):
        blocks[i, j] = scales[i] * scales[j] * jnp.eye(2)
    return jnp.block(blocks.tolist())


def total_variance(scales):
    return jnp.trace(block_kernel(scales))


# --- proof ---
assert total_variance(jnp.array([1.0, 2.0])) == 10
