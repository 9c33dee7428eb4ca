"""A property reads the buffer that was just donated."""
import jax
import jax.numpy as jnp

shift = jax.jit(lambda ring, x: jnp.roll(ring, 1).at[0].set(x), donate_argnums=0)


class Delay:
    def __init__(self, n):
        self.ring = jnp.zeros(n)

    @property
    def level(self):
        return self.ring.sum()  # allow: JAX4

    def push(self, x):
        ring = shift(self.ring, x)  # allow: JAX4
        level = self.level  # expect: JAX4
        self.ring = ring
        return level


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    Delay(4).push(1.0)
