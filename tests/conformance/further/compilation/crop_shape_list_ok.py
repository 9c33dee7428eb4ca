"""The helper's list is turned into a tuple on the way."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="shape")
def thumbnail(image, shape):
    return jax.image.resize(image, shape, "nearest")


def halved(shape):
    return [side // 2 for side in shape]


def main():
    image = jnp.ones((4, 6))
    target = halved(image.shape)
    target = tuple(target)
    return thumbnail(image, shape=target)


# --- proof ---
assert main().shape == (2, 3)
