"""Damping is added in place to the diagonal of what jax.hessian returned."""
import numpy as np
from jax import grad, hessian, jit


def rosenbrock(x):
    return (100.0 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum()


class DampedNewton:
    def __init__(self, objective, damping=1e-2):
        self.gradient = jit(grad(objective))
        self.curvature = jit(hessian(objective))
        self.damping = damping

    def step(self, x):
        H = self.curvature(x)
        H[np.diag_indices(len(x))] += self.damping  # expect: JAX4
        return x - np.linalg.solve(H, self.gradient(x))


def main():
    solver = DampedNewton(rosenbrock)
    x = np.array([1.1, 1.2])
    for _ in range(6):
        x = solver.step(x)
    return x


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
