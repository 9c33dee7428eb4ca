"""The same number is folded into two different keys."""
import jax
import jax.numpy as jnp

from sensors import read_imu


def main():
    return read_imu(jax.random.key(30), jnp.zeros(3), jnp.zeros(3))


# --- proof ---
assert not jnp.allclose(*main())
