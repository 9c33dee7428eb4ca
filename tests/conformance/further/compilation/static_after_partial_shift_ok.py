"""static_argnums counts the parameters that a partial leaves."""
from functools import partial
import jax


def integrate(field, method, y, steps):
    for _ in range(steps):
        y = y + field(y) if method == "euler" else y + field(y + 0.5 * field(y))
    return y


def decay(y):
    return -0.5 * y


euler = jax.jit(partial(integrate, decay, "euler"), static_argnums=1)
final = euler(8.0, 3)


# --- proof ---
assert final == 1
assert integrate(decay, "midpoint", 8.0, 1) == 5
