import jax.numpy as jnp


def hat(w):
    return jnp.cross(jnp.eye(3), w)


def cayley_scale(angle_sq):
    angle = jnp.sqrt(angle_sq)  # allow: JAX7
    return jnp.where(angle_sq > 1e-8, jnp.tan(angle / 2) / angle, 0.5)  # expect: JAX7


def exp(w):
    k = hat(cayley_scale(jnp.sum(w**2)) * w)  # allow: JAX7
    return jnp.linalg.solve(jnp.eye(3) - k, jnp.eye(3) + k)
