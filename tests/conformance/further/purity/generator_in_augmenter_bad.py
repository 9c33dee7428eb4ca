"""A dataclass draws its brightness from a NumPy generator under jit and vmap."""
from dataclasses import dataclass, field

import jax
import jax.numpy as jnp
import numpy as onp


@dataclass
class Brightness:
    spread: float = 0.3
    rng: onp.random.Generator = field(default_factory=onp.random.default_rng)

    def __call__(self, image):
        gain = self.rng.uniform(1 - self.spread, 1 + self.spread)  # expect: JAX1
        return image * gain


def build_pipeline(transform):
    @jax.jit
    def run(images):
        return jax.vmap(lambda image: transform(image / 255.0))(images)  # allow: JAX1

    return run


def main():
    pipeline = build_pipeline(Brightness())
    images = jnp.full((5, 4, 4), 128.0)
    return pipeline(images), pipeline(images)


# --- proof ---
first, second = main()
assert jnp.array_equal(first, second) and len(jnp.unique(first)) == 1
