"""The helper writes only to NumPy arrays; the compiled sweep keeps their edges."""
import jax
import jax.numpy as jnp
import numpy as np

from boundary import apply_walls


@jax.jit
def jacobi(u):
    mean = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])
    return u.at[1:-1, 1:-1].set(mean)


def solve(n, lid, sweeps):
    u = np.zeros((n, n), dtype=np.float32)
    u = apply_walls(u, lid)
    for _ in range(sweeps):
        u = jacobi(u)
    return u


def main():
    return jnp.mean(solve(4, 1.0, 3)[1:-1, 1:-1])


# --- proof ---
assert main() > 0
