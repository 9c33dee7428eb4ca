"""A tree-wide helper reduces the statistics; the third output reads replicated input only."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P


def all_sum(tree):
    return jax.tree.map(lambda leaf: jax.lax.psum(leaf, "rows"), tree)


def cluster_statistics(points, centres):
    distances = jnp.sum((points[:, None] - centres[None]) ** 2, axis=-1)
    members = jax.nn.one_hot(jnp.argmin(distances, axis=1), centres.shape[0])
    sums, counts = all_sum((members.T @ points, members.sum(axis=0)))
    spread = jnp.sum(centres**2) / points.shape[1]
    return sums, counts, spread


class KMeans:
    def __init__(self, centres):
        self.centres = centres
        mesh = Mesh(np.array(jax.devices()), ("rows",))
        self._statistics = jax.shard_map(
            cluster_statistics,
            mesh=mesh,
            in_specs=(P("rows"), P()),
            out_specs=(P(), P(), P()),
            check_vma=False,
        )

    def partial_fit(self, points):
        sums, counts, self.spread = self._statistics(points, self.centres)
        self.centres = sums / jnp.maximum(counts, 1.0)[:, None]
        return self.centres


def main():
    points = jnp.tile(jnp.array([[1.0, 1.0], [-1.0, -1.0]]), (8, 1))
    return KMeans(jnp.array([[0.5, 0.5], [-0.5, -0.5]])).partial_fit(points)


# --- proof ---
assert np.allclose(main(), [[1, 1], [-1, -1]])
