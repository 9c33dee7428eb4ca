"""The global is advanced by the host loop, and the traced function has a local of the same name."""
import jax
import jax.numpy as jnp

evaluations = 0


class Model:
    def log_density(self, theta):
        return self.log_prior(theta) + self.log_likelihood(theta)

    def log_prior(self, theta):
        return -0.5 * jnp.sum(theta**2)


class Regression(Model):
    def __init__(self, data):
        self.data = data

    def log_likelihood(self, theta):
        evaluations = (self.data - theta) ** 2
        evaluations *= -0.5
        return jnp.sum(evaluations)


def main():
    global evaluations
    score = jax.jit(jax.grad(Regression(jnp.arange(4.0)).log_density))
    theta = jnp.zeros(())
    for _ in range(10):
        theta = theta + 0.1 * score(theta)
        evaluations += 1
    return theta, evaluations


# --- proof ---
assert main()[1] == 10
