import jax.numpy as jnp


def hat(w):
    return jnp.cross(jnp.eye(3), w)


def clamped_sqrt(x, floor=1e-8):
    return jnp.sqrt(jnp.maximum(x, floor))


def cayley_scale(angle_sq):
    angle = clamped_sqrt(angle_sq)
    return jnp.where(angle_sq > 1e-8, jnp.tan(angle / 2) / angle, 0.5)


def exp(w):
    k = hat(cayley_scale(jnp.sum(w**2)) * w)
    return jnp.linalg.solve(jnp.eye(3) - k, jnp.eye(3) + k)
