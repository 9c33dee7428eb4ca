"""A partial binds the key once, so every iteration probes along the same direction."""
from functools import partial

import jax
import jax.numpy as jnp


def spsa(objective, x, key, iterations=5, lr=0.05, width=0.1):
    draw_direction = partial(jax.random.rademacher, key, x.shape, x.dtype)  # allow: JAX2
    probes = []
    for k in range(iterations):  # allow: JAX2
        delta = draw_direction()  # expect: JAX2
        c = width / (k + 1) ** 0.101
        slope = (objective(x + c * delta) - objective(x - c * delta)) / (2 * c)
        x = x - lr * slope * delta
        probes.append(delta)
    return x, probes


# --- proof ---
_, probes = spsa(lambda v: jnp.sum(v**2), jnp.ones(16), jax.random.key(0))
assert len({tuple(p.tolist()) for p in probes}) == 1
