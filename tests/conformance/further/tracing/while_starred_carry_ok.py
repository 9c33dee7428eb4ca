"""The carry is rebuilt with a star, so its length is kept."""
import jax.numpy as jnp
from jax import lax


def unfinished(carry, tolerance=1e-5):
    *_, previous, current = carry
    return jnp.abs(current - previous) > tolerance


def secant_root(fn, a, b):
    def advance(carry):
        count, *points = carry
        p, q = points
        return count + 1, *points[1:], q - fn(q) * (q - p) / (fn(q) - fn(p))

    count, _, root = lax.while_loop(unfinished, advance, (0, a, b))
    return root, count


# --- proof ---
root, count = secant_root(lambda x: x * x - 2, 1.0, 2.0)
assert abs(root - 2**0.5) < 1e-5 and count < 10
