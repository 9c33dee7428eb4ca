"""pmap keeps a broadcast string static and binds its axis positionally."""
import jax
from jax import lax


def pooled(x, reduction, scale):
    if reduction == "max":
        return scale * lax.pmax(x, "chips")
    return scale * lax.psum(x, "chips")


def make_pool():
    return jax.pmap(pooled, "chips", in_axes=(0, None, None), static_broadcasted_argnums=1)


# --- proof ---
import numpy as np
pool, x = make_pool(), np.arange(8.0)
assert pool(x, "max", 2.0).tolist() == [14] * 8 and pool(x, "sum", 1.0).tolist() == [28] * 8
