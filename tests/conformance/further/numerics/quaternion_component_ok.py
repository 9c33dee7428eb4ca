"""The three-vector is extended to four components before the helper reads it."""
import jax.numpy as jnp


def scalar_part(quaternion):
    return quaternion[3]


def half_angle_cosine(axis, angle):
    rotation = axis * jnp.sin(angle / 2)
    rotation = jnp.append(rotation, jnp.cos(angle / 2))
    return scalar_part(rotation)


def main():
    return half_angle_cosine(jnp.array([0.0, 0.0, 1.0]), 0.0)


# --- proof ---
assert main() == 1.0
