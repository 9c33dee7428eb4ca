import jax
import jax.numpy as jnp


def flux(u):
    return 0.5 * u**2


def make_stepper(dx):
    @jax.jit  # allow: JAX6
    def step(u, dt):  # allow: JAX6
        left, right = jnp.roll(u, 1), jnp.roll(u, -1)
        f = flux(u)
        return 0.5 * (left + right) - dt / (2 * dx) * (jnp.roll(f, -1) - jnp.roll(f, 1))

    return step
