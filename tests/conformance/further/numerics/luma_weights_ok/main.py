"""The list constant is given to np.dot, which takes lists."""
import jax.numpy as jnp
import numpy as np

from colour import LUMA


def grey(image):
    return jnp.asarray(np.dot(image, LUMA))


def main():
    return grey(np.ones((2, 2, 3)))


# --- proof ---
assert jnp.allclose(main(), 1.0)
