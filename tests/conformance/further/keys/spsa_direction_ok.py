"""The partial binds only the shape; the loop pops a new key for each call."""
from functools import partial

import jax
import jax.numpy as jnp


def spsa(objective, x, key, iterations=5, lr=0.05, width=0.1):
    draw_direction = partial(jax.random.rademacher, shape=x.shape, dtype=x.dtype)
    keys = list(jax.random.split(key, iterations))
    probes = []
    for k in range(iterations):
        delta = draw_direction(keys.pop())
        c = width / (k + 1) ** 0.101
        slope = (objective(x + c * delta) - objective(x - c * delta)) / (2 * c)
        x = x - lr * slope * delta
        probes.append(delta)
    return x, probes


# --- proof ---
_, probes = spsa(lambda v: jnp.sum(v**2), jnp.ones(16), jax.random.key(0))
assert len({tuple(p.tolist()) for p in probes}) == 5
