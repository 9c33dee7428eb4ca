"""The closure reads a rebound rho, but grad alone traces it afresh on each call."""
import jax
import jax.numpy as np


@jax.jit
def violation(x):
    return np.sum(x) - 1.0


def minimise_on_plane(x, outer=4, inner=12):
    rho = 1.0

    def merit(x):
        return 0.5 * np.sum(x**2) + 0.5 * rho * violation(x) ** 2

    slope = jax.grad(merit)
    for _ in range(outer):
        lr = 1.0 / (1.0 + rho * x.size)
        for _ in range(inner):
            x = x - lr * slope(x)
        rho *= 4.0
    return x


# --- proof ---
gap = abs(float(violation(minimise_on_plane(np.zeros(2)))))
assert gap < 0.01
