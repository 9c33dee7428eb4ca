"""fill_diagonal works in place on a NumPy matrix, and out of place on the JAX one."""
import numpy as onp
from jax import numpy as np


def gram(points, jitter):
    kernel = np.exp(-0.5 * (points[:, None] - points) ** 2)
    taper = onp.full(kernel.shape, 0.5)
    onp.fill_diagonal(taper, 1.0)
    return np.fill_diagonal(kernel * taper, 1.0 + jitter, inplace=False)


def main():
    return np.linalg.cholesky(gram(np.asarray(onp.arange(3.0)), 3.0))


# --- proof ---
assert main()[0, 0] == 2.0
