"""A device_put helper is called inside jit, where Auto axes ignore it."""
import jax
import jax.numpy as jnp
import numpy as np
from jax import sharding as shd


class Cluster:
    def __init__(self):
        self.mesh = shd.Mesh(np.array(jax.devices()), ("rays",))
        self.by_ray = shd.NamedSharding(self.mesh, shd.PartitionSpec("rays"))

    def scatter(self, array):
        return jax.device_put(array, self.by_ray)  # expect: JAX5


cluster = Cluster()  # allow: JAX5


@jax.jit  # allow: JAX5
def transmittance(density):
    density = cluster.scatter(density)  # allow: JAX5
    return jnp.exp(-0.01 * density)  # allow: JAX5


def main():
    density = jnp.ones((4096, 256))
    return transmittance(density)  # allow: JAX5


# --- proof ---
assert main().addressable_shards[0].data.shape == (4096, 256)
