import jax.numpy as jnp


def warmup(peak, steps):
    def rate(count):
        if steps <= 0:
            return peak
        return peak * jnp.minimum((count + 1) / steps, 1.0)
    return rate
