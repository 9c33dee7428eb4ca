"""A helper returns a shape as a list, which is passed as a static argument."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="shape")
def thumbnail(image, shape):  # allow: JAX6
    return jax.image.resize(image, shape, "nearest")


def halved(shape):
    return [side // 2 for side in shape]


def main():
    image = jnp.ones((4, 6))
    target = halved(image.shape)
    return thumbnail(image, shape=target)  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Non-hashable static"):
    main()
