"""The entry is popped before the carry is returned."""
from jax import lax


def track(xs):
    def body(stats, x):
        stats = {**stats, "total": stats["total"] + x}
        stats["last"] = x
        last = stats.pop("last")
        return stats, last
    return lax.scan(body, dict(total=0.0), xs)


# --- proof ---
import jax.numpy as jnp

out = track(jnp.ones(3))
assert out[0]["total"] == 3
