"""A NumPy mask built from shapes may index a tracer."""
import jax
import jax.numpy as jnp
import numpy as np


@jax.jit
def pair_distances(points):
    n = len(points)
    upper = np.arange(n)[:, None] < np.arange(n)
    gaps = jnp.abs(points[:, None] - points)
    return gaps[upper], gaps[np.nonzero(~upper)].size


def main():
    return pair_distances(jnp.array([0.0, 1.0, 4.0]))


# --- proof ---
gaps, others = main()
assert gaps.tolist() == [1, 4, 3] and others == 6
