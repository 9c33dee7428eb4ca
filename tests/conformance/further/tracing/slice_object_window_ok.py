"""The index comes from a Python loop."""
import jax
import jax.numpy as jnp
import numpy as np


def window(i, size):
    return slice(i * size, (i + 1) * size)


@jax.jit
def block_peaks(x):
    def peak(i):
        return x[window(i, 2)].max()
    return jnp.stack(list(map(peak, np.arange(x.size // 2))))


# --- proof ---
out = block_peaks(jnp.arange(4.0))
assert out.tolist() == [1, 3]
