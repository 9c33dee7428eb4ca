"""Every NumPy reducer in the table defers to the tracer's method."""
import jax
import numpy as np

SUMMARIES = {"mean": np.mean, "spread": np.std, "peak": np.max}


@jax.jit
def summarise(x):
    return {name: fn(x) for name, fn in SUMMARIES.items()}


# --- proof ---
import jax.numpy as jnp

out = summarise(jnp.ones(3))
assert out["mean"] == 1
