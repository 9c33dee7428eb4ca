"""The Hessian passes through a wrapper that copies it to NumPy."""
import numpy as np
from jax import grad, hessian, jit


def rosenbrock(x):
    return (100.0 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum()


def on_host(fn):
    return lambda x: np.array(fn(x), dtype=float)


class DampedNewton:
    def __init__(self, objective, damping=1e-2):
        self.gradient = on_host(jit(grad(objective)))
        self.curvature = on_host(jit(hessian(objective)))
        self.damping = damping

    def step(self, x):
        H = self.curvature(x)
        H[np.diag_indices(len(x))] += self.damping
        return x - np.linalg.solve(H, self.gradient(x))


def main():
    solver = DampedNewton(rosenbrock)
    x = np.array([1.1, 1.2])
    for _ in range(6):
        x = solver.step(x)
    return x


# --- proof ---
assert np.allclose(main(), 1.0, atol=1e-2)
