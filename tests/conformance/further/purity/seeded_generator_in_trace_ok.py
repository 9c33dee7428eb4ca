"""A generator seeded with a constant inside the trace gives a fixed projection."""
from functools import partial
import jax
import numpy as np


def projection(rows, columns, seed=17):
    rng = np.random.Generator(np.random.PCG64(seed))
    return rng.choice([-1.0, 1.0], size=(rows, columns)) / np.sqrt(columns)


@partial(jax.jit, static_argnames="width")
def sketch(features, width=2):
    return features @ projection(features.shape[-1], width)


# --- proof ---
import jax.numpy as jnp
x = jnp.arange(4.0)
with jax.disable_jit():
    eager = sketch(x)
assert np.allclose(sketch(x), eager) and np.allclose(sketch(x), sketch(x))
