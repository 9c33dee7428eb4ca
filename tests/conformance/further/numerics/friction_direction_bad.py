"""A velocity is normalised under one where, and a resting body gives a NaN gradient."""
import jax
import jax.numpy as jnp
from jax import lax


def direction(velocity):
    speed = jnp.linalg.norm(velocity)  # allow: JAX7
    return jnp.where(speed > 1e-8, velocity / speed, jnp.zeros_like(velocity))  # expect: JAX7


def slide(velocity):
    def step(v, _):
        return v - 0.1 * direction(v), v  # allow: JAX7

    return lax.scan(step, velocity, length=3)[1].sum()


def main():
    return jax.grad(slide)(jnp.zeros(2))  # allow: JAX7


# --- proof ---
assert jnp.isnan(main()).all()
