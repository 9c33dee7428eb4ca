"""The threshold is positional with in_axes None."""
import jax
import jax.numpy as jnp


def shrink(x, threshold=0.0):
    if threshold > 0:
        return jnp.sign(x) * jnp.maximum(jnp.abs(x) - threshold, 0)
    return x


def shrink_rows(rows):
    return jax.vmap(shrink, in_axes=(0, None))(rows, jnp.float32(0.5))


# --- proof ---
out = shrink_rows(jnp.ones((2, 3)))
assert out.sum() == 3
