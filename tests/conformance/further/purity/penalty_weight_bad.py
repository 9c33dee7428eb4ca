"""The outer loop raises rho, but the jitted inner step keeps the first value."""
import jax
import jax.numpy as np


def violation(x):
    return np.sum(x) - 1.0


def minimise_on_plane(x, outer=4, inner=12):
    rho = 1.0

    def merit(x):
        return 0.5 * np.sum(x**2) + 0.5 * rho * violation(x) ** 2  # allow: JAX1

    slope = jax.jit(jax.grad(merit))  # allow: JAX1
    for _ in range(outer):
        lr = 1.0 / (1.0 + rho * x.size)
        for _ in range(inner):
            x = x - lr * slope(x)  # allow: JAX1
        rho *= 4.0  # expect: JAX1
    return x


# --- proof ---
gap = abs(float(violation(minimise_on_plane(np.zeros(2)))))
assert abs(gap - 1 / 3) < 1e-3
