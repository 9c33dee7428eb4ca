from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnums=1)
def smooth(rate, field):
    return field + rate * (jnp.roll(field, 1) - 2 * field + jnp.roll(field, -1))


class Diffusion:
    def __init__(self, cells):
        self.field = jnp.arange(float(cells))

    def advance(self):
        following = smooth(0.25, self.field)
        activity = jnp.abs(jnp.diff(following)).sum() / self.field.shape[0]
        self.field = following
        return activity
