import jax.numpy as jnp


class Centre:
    def __init__(self, width):
        self.mean = jnp.zeros(width)

    def observe(self, x):
        self.mean += 0.5 * (x - self.mean)  # expect: JAX1

    def __call__(self, x):
        self.observe(x)  # allow: JAX1
        return x - self.mean  # allow: JAX1
