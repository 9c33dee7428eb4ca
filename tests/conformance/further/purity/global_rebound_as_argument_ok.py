"""The parameter shadows the global that the loop rebinds."""
import jax.numpy as jnp
from jax import jit

rate = 0.5
weights = jnp.ones(2)


@jit
def decay(weights, rate=rate):
    return weights * (1 - rate)


for epoch in range(3):
    weights = decay(weights, rate)
    rate = rate / 2


# --- proof ---
import numpy as np
assert np.allclose(weights, 0.5 * 0.75 * 0.875)
