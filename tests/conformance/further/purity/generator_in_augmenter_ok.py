"""A fixed sketch matrix comes from a generator seeded with a constant inside the trace."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as onp


@dataclass
class Sketch:
    width: int = 6

    def __call__(self, image):
        rng = onp.random.default_rng(1234)
        projection = rng.normal(size=(image.size, self.width)).astype("float32")
        return image.reshape(-1) @ projection


def build_pipeline(transform):
    @jax.jit
    def run(images):
        return jax.vmap(lambda image: transform(image / 255.0))(images)

    return run


def main():
    pipeline = build_pipeline(Sketch())
    images = jnp.full((5, 4, 4), 128.0)
    return pipeline(images), pipeline(images)


# --- proof ---
first, second = main()
assert jnp.allclose(first[0], Sketch()(jnp.full((4, 4), 128.0) / 255.0), atol=1e-4)
assert jnp.array_equal(first, second)
