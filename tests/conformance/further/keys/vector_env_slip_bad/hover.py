import jax


class Hover:
    def __init__(self, wind):
        self.wind = wind

    def step(self, key, height, thrust):
        gust = self.wind * jax.random.normal(key)  # expect: JAX2
        height = height + thrust + gust
        return height, -(height**2)
