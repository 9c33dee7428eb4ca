"""The device_put helper is called on the host, before the jitted function."""
import jax
import jax.numpy as jnp
import numpy as np
from jax import sharding as shd


class Cluster:
    def __init__(self):
        self.mesh = shd.Mesh(np.array(jax.devices()), ("rays",))
        self.by_ray = shd.NamedSharding(self.mesh, shd.PartitionSpec("rays"))

    def scatter(self, array):
        return jax.device_put(array, self.by_ray)


cluster = Cluster()


@jax.jit
def transmittance(density):
    return jnp.exp(-0.01 * density)


def main():
    density = jnp.ones((4096, 256))
    density = cluster.scatter(density)
    return transmittance(density)


# --- proof ---
assert main().addressable_shards[0].data.shape == (512, 256)
