"""A global counts likelihood evaluations, but under jit it counts traces."""
import jax
import jax.numpy as jnp

evaluations = 0


class Model:
    def log_density(self, theta):
        return self.log_prior(theta) + self.log_likelihood(theta)  # allow: JAX1

    def log_prior(self, theta):
        return -0.5 * jnp.sum(theta**2)


class Regression(Model):
    def __init__(self, data):
        self.data = data

    def log_likelihood(self, theta):
        global evaluations  # allow: JAX1
        evaluations += 1  # expect: JAX1
        return -0.5 * jnp.sum((self.data - theta) ** 2)


def main():
    score = jax.jit(jax.grad(Regression(jnp.arange(4.0)).log_density))  # allow: JAX1
    theta = jnp.zeros(())
    for _ in range(10):
        theta = theta + 0.1 * score(theta)  # allow: JAX1
    return theta, evaluations


# --- proof ---
assert main()[1] == 1
