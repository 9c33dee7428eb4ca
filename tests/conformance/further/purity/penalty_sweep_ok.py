"""The closure over the rebound penalty is only differentiated, so each call reads it afresh."""
import jax
import jax.numpy as jnp


def main():
    design = jnp.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    observed = jnp.array([1.0, 2.0, 3.0])
    penalty = 0.0

    def objective(beta):
        misfit = jnp.mean((design @ beta - observed) ** 2)
        return misfit + penalty * jnp.sum(beta**2)

    gradient = jax.grad(objective)
    norms = []
    for exponent in (-2, -1, 0):
        penalty = 10.0**exponent
        beta = jnp.zeros(2)
        for _ in range(15):
            beta = beta - 0.1 * gradient(beta)
        norms.append(float(jnp.linalg.norm(beta)))
    return norms


# --- proof ---
a, b, c = main()
assert a > b > c
