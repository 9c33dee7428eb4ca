"""The sums are reduced across shards and the counts are not, though both claim replication."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P


def cluster_statistics(points, centres):
    distances = jnp.sum((points[:, None] - centres[None]) ** 2, axis=-1)
    members = jax.nn.one_hot(jnp.argmin(distances, axis=1), centres.shape[0])
    sums = jax.lax.psum(members.T @ points, "rows")
    counts = members.sum(axis=0)  # allow: JAX5
    return sums, counts  # allow: JAX5


class KMeans:
    def __init__(self, centres):
        self.centres = centres
        mesh = Mesh(np.array(jax.devices()), ("rows",))
        self._statistics = jax.shard_map(  # expect: JAX5
            cluster_statistics,
            mesh=mesh,
            in_specs=(P("rows"), P()),
            out_specs=(P(), P()),
            check_vma=False,
        )

    def partial_fit(self, points):
        sums, counts = self._statistics(points, self.centres)  # allow: JAX5
        self.centres = sums / jnp.maximum(counts, 1.0)[:, None]
        return self.centres


def main():
    points = jnp.tile(jnp.array([[1.0, 1.0], [-1.0, -1.0]]), (8, 1))
    return KMeans(jnp.array([[0.5, 0.5], [-0.5, -0.5]])).partial_fit(points)  # allow: JAX5


# --- proof ---
assert np.allclose(np.asarray(main())[0], 8.0)
