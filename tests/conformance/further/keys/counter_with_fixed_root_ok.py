"""The root key never changes; a counter is folded in on each call."""
import itertools
import jax.numpy as jnp
import jax.random as jr


class Augmenter:
    def __init__(self, key):
        self.key = key
        self.ticks = itertools.count()

    def __call__(self, image):
        flip = jr.fold_in(self.key, next(self.ticks))
        noise = jr.fold_in(self.key, next(self.ticks))
        image = jnp.where(jr.bernoulli(flip), image[::-1], image)
        return image + jr.normal(noise, image.shape)


augment = Augmenter(jr.key(0))
views = [augment(jnp.zeros(2)) for _ in range(3)]


# --- proof ---
import numpy as np
assert np.unique(views).size == 6
