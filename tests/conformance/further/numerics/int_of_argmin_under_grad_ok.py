"""int() of an index drops no gradient."""
import jax
import jax.numpy as jnp


def nearest_loss(codebook, x):
    distances = jnp.stack([jnp.sum((code - x) ** 2) for code in codebook])
    winner = int(jnp.argmin(distances))
    return jnp.sum((codebook[winner] - x) ** 2)


def competitive_step(codebook, x, rate=0.25):
    slopes = jax.grad(nearest_loss)(codebook, x)
    return [code - rate * slope for code, slope in zip(codebook, slopes)]


# --- proof ---
import numpy as np
updated = competitive_step([jnp.zeros(1), jnp.full(1, 5.0)], jnp.full(1, 4.0))
assert np.ravel(updated).tolist() == [0, 4.5]
