"""Two named streams have the same number, so their folded keys are equal."""
import jax
import jax.numpy as jnp

from sensors import read_imu


def main():
    return read_imu(jax.random.key(30), jnp.zeros(3), jnp.zeros(3))  # allow: JAX2


# --- proof ---
assert jnp.array_equal(*main())
