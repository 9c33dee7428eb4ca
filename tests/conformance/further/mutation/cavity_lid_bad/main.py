"""The field starts in NumPy, and is a JAX array when the helper next writes to it."""
import jax
import jax.numpy as jnp
import numpy as np

from boundary import apply_walls


@jax.jit
def jacobi(u):
    mean = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])
    return jnp.pad(mean, 1)


def solve(n, lid, sweeps):
    u = np.zeros((n, n), dtype=np.float32)
    for _ in range(sweeps):
        u = apply_walls(u, lid)  # allow: JAX4
        u = jacobi(u)
    return u


def main():
    return jnp.mean(solve(4, 1.0, 3)[1:-1, 1:-1])


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
