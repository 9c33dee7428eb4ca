"""The only spec that names the mesh's axis is built from mesh.axis_names."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec


@jax.jit
def drift(chains, precision):
    return chains - 0.01 * chains @ precision


def main():
    mesh = Mesh(np.array(jax.devices()), ("chains",))
    everywhere = NamedSharding(mesh, PartitionSpec())
    precision = jax.device_put(jnp.eye(256), everywhere)
    spread = NamedSharding(mesh, PartitionSpec(*mesh.axis_names))
    chains = jax.device_put(jnp.ones((4096, 256)), spread)
    return drift(chains, precision)


# --- proof ---
shape = main().addressable_shards[0].data.shape
assert shape == (512, 256)
