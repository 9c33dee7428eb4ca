"""The property reads only the shape of the donated buffer."""
import jax
import jax.numpy as jnp

shift = jax.jit(lambda ring, x: jnp.roll(ring, 1).at[0].set(x), donate_argnums=0)


class Delay:
    def __init__(self, n):
        self.ring = jnp.zeros(n)

    @property
    def level(self):
        return self.ring.shape[0] * self.ring.dtype.itemsize

    def push(self, x):
        ring = shift(self.ring, x)
        level = self.level
        self.ring = ring
        return level


# --- proof ---
out = Delay(4).push(1.0)
assert out == 16
