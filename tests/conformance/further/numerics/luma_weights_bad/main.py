"""A list constant from another module is an operand of jnp.dot."""
import jax.numpy as jnp
import numpy as np

from colour import LUMA


def grey(image):
    return jnp.dot(image, LUMA)  # expect: JAX7


def main():
    return grey(np.ones((2, 2, 3)))


# --- proof ---
import pytest

with pytest.raises(TypeError, match="requires ndarray or scalar"):
    main()
