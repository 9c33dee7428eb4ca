"""The identity is added to the squared distances, so the masked diagonal is harmless."""
import jax
import jax.numpy as jnp


class Plasma:
    def __init__(self, charges):
        self.products = jnp.outer(charges, charges)
        self.forces = jax.jit(jax.grad(self.energy))

    def energy(self, positions):
        squared = jnp.sum((positions[:, None] - positions) ** 2, axis=-1)
        squared = squared + jnp.eye(len(positions))
        pairs = self.products / jnp.sqrt(squared)
        return 0.5 * jnp.where(jnp.eye(len(positions), dtype=bool), 0.0, pairs).sum()


def main():
    return Plasma(jnp.array([1.0, -1.0])).forces(jnp.array([[0.0, 0.0], [1.0, 0.0]]))


# --- proof ---
assert jnp.isfinite(main()).all()
