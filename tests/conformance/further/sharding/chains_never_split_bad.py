"""A mesh is built for the chains, but everything placed on it is replicated."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec


@jax.jit
def drift(chains, precision):
    return chains - 0.01 * chains @ precision


def main():
    mesh = Mesh(np.array(jax.devices()), ("chains",))  # expect: JAX5
    everywhere = NamedSharding(mesh, PartitionSpec())  # allow: JAX5
    precision = jax.device_put(jnp.eye(256), everywhere)  # allow: JAX5
    chains = jax.device_put(jnp.ones((4096, 256)), everywhere)  # allow: JAX5
    return drift(chains, precision)  # allow: JAX5


# --- proof ---
shape = main().addressable_shards[0].data.shape
assert shape == (4096, 256)
