"""The diagonal of a pair potential is masked after the reciprocal root is taken."""
import jax
import jax.numpy as jnp


class Plasma:
    def __init__(self, charges):
        self.products = jnp.outer(charges, charges)
        self.forces = jax.jit(jax.grad(self.energy))  # allow: JAX7

    def energy(self, positions):
        squared = jnp.sum((positions[:, None] - positions) ** 2, axis=-1)
        pairs = self.products / jnp.sqrt(squared)  # allow: JAX7
        return 0.5 * jnp.where(jnp.eye(len(positions), dtype=bool), 0.0, pairs).sum()  # expect: JAX7


def main():
    return Plasma(jnp.array([1.0, -1.0])).forces(jnp.array([[0.0, 0.0], [1.0, 0.0]]))  # allow: JAX7


# --- proof ---
assert jnp.isnan(main()).all()
