"""The size reaches nonzero, where and unique through a partial and a dict."""
from functools import partial
import jax
import jax.numpy as jnp

CAPACITY = 3
PADDED = dict(size=CAPACITY, fill_value=-1)
first_hits = partial(jnp.nonzero, **PADDED)


@jax.jit
def contacts(distance, cell):
    (close,) = first_hits(distance < 1.0)
    (far,) = jnp.where(distance > 2.0, **PADDED)
    choices = (distance, jnp.inf)
    return close, far, jnp.unique(cell, **PADDED), jnp.where(distance > 0.3, *choices).min()


# --- proof ---
close, far, cells, nearest = contacts(jnp.array([0.5, 3.0, 0.2]), jnp.array([4, 4, 2]))
assert close.tolist() == [0, 2, -1] and far.tolist() == [1, -1, -1]
assert cells.tolist() == [2, 4, -1] and nearest == 0.5
