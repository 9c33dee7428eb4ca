"""jnp.fill_diagonal is called as if it worked in place."""
import numpy as onp
from jax import numpy as np


def gram(points, jitter):
    kernel = np.exp(-0.5 * (points[:, None] - points) ** 2)
    np.fill_diagonal(kernel, 1.0 + jitter)  # expect: JAX4
    return kernel


def main():
    return np.linalg.cholesky(gram(np.asarray(onp.arange(3.0)), 3.0))  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises(NotImplementedError, match="inplace"):
    main()
