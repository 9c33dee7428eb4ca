"""A sweep rebinds the penalty that a jitted closure has already captured."""
import jax
import jax.numpy as jnp


def main():
    design = jnp.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    observed = jnp.array([1.0, 2.0, 3.0])
    penalty = 0.0

    def objective(beta):  # allow: JAX1
        misfit = jnp.mean((design @ beta - observed) ** 2)
        return misfit + penalty * jnp.sum(beta**2)  # allow: JAX1

    gradient = jax.jit(jax.grad(objective))  # allow: JAX1
    norms = []
    for exponent in (-2, -1, 0):
        penalty = 10.0**exponent  # expect: JAX1
        beta = jnp.zeros(2)
        for _ in range(15):
            beta = beta - 0.1 * gradient(beta)  # allow: JAX1
        norms.append(float(jnp.linalg.norm(beta)))
    return norms


# --- proof ---
a, b, c = main()
assert a == b == c
