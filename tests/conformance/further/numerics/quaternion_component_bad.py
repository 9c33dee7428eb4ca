"""A helper reads the fourth component of what is only a three-vector."""
import jax.numpy as jnp


def scalar_part(quaternion):
    return quaternion[3]  # expect: JAX7


def half_angle_cosine(axis, angle):
    rotation = axis * jnp.sin(angle / 2)
    return scalar_part(rotation)  # allow: JAX7


def main():
    return half_angle_cosine(jnp.array([0.0, 0.0, 1.0]), 0.0)  # allow: JAX7


# --- proof ---
assert main() == 0.0
