"""static_argnums names the step count, which the caller passes by keyword."""
import functools as ft

import jax
import jax.numpy as jnp

force = jax.grad(lambda q: -0.5 * jnp.sum(q**2))


@ft.partial(jax.jit, static_argnums=(3,))
def leapfrog(q, p, step_size, num_steps):
    for _ in range(num_steps):
        p = p + 0.5 * step_size * force(q)
        q = q + step_size * p
        p = p + 0.5 * step_size * force(q)
    return q, p


def main():
    return leapfrog(jnp.ones(2), jnp.zeros(2), 0.1, num_steps=5)


# --- proof ---
assert jnp.allclose(main()[0], jnp.cos(0.5), atol=1e-3)
