"""sorted, max and min compare shapes and names, never traced values."""
import jax
import jax.numpy as jnp


@jax.jit
def fuse(pyramid):
    levels = sorted(pyramid.values(), key=len)
    finest = max(levels, key=lambda level: level.shape[0])
    first_name = min(pyramid)
    total = sum(jnp.repeat(level, len(finest) // len(level)) for level in levels)
    assert all(level.ndim == 1 for level in levels)
    return total + pyramid[first_name][0]


fused = fuse({"fine": jnp.arange(4.0), "coarse": jnp.array([10.0, 20.0])})


# --- proof ---
assert fused.tolist() == [20, 21, 32, 33]
