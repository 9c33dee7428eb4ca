"""NumPy's fill_diagonal edits a NumPy mask inside the compiled function."""
import jax
import jax.numpy as jnp
import numpy as onp


def squared_distances(positions, box):
    delta = positions[:, None] - positions[None]
    delta = delta - box * jnp.round(delta / box)
    return (delta**2).sum(-1)


def lennard_jones(box, sigma=1.0, epsilon=1.0):
    def total_energy(positions):
        r2 = squared_distances(positions, box)
        exclusion = onp.zeros(r2.shape, r2.dtype)
        onp.fill_diagonal(exclusion, jnp.inf)
        r2 += exclusion
        inv6 = (sigma**2 / r2) ** 3
        return 2 * epsilon * jnp.sum(inv6**2 - inv6)

    return jax.jit(total_energy)


def main():
    energy_fn = lennard_jones(box=10.0)
    return energy_fn(jnp.array([[0.0, 0.0], [2 ** (1 / 6), 0.0]]))


# --- proof ---
assert jnp.isclose(main(), -1.0, atol=1e-4)
