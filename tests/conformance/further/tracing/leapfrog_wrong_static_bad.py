"""static_argnums names the step size, so the step count reaches range() traced."""
import functools as ft

import jax
import jax.numpy as jnp

force = jax.grad(lambda q: -0.5 * jnp.sum(q**2))


@ft.partial(jax.jit, static_argnums=(2,))  # allow: JAX3
def leapfrog(q, p, step_size, num_steps):
    for _ in range(num_steps):  # expect: JAX3
        p = p + 0.5 * step_size * force(q)
        q = q + step_size * p
        p = p + 0.5 * step_size * force(q)
    return q, p


def main():
    return leapfrog(jnp.ones(2), jnp.zeros(2), 0.1, num_steps=5)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerIntegerConversionError):
    main()
