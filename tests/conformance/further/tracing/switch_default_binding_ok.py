"""Each branch binds its loop variable as a default, which stays a Python int."""
import jax
import jax.numpy as jnp
from jax import lax

WINDOWS = (1, 2, 4)


@jax.jit
def trailing_mean(level, prices):
    branches = [lambda p, width=width: p[-width:].sum() / float(width) for width in WINDOWS]
    return lax.switch(level, branches, prices)


prices = jnp.array([1.0, 2.0, 3.0, 6.0])
means = [trailing_mean(level, prices) for level in range(len(WINDOWS))]


# --- proof ---
assert [float(m) for m in means] == [6, 4.5, 3]
