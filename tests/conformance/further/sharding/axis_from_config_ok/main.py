"""The config's names are logical and go through a table."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

import config


def main():
    layout = config.Layout()
    names, sizes = zip(*layout.shape)
    mesh = jax.make_mesh(sizes, names)
    spec = P(*layout.kernel)
    spec = P(*map(config.PHYSICAL.get, spec))
    return jax.device_put(jnp.ones((8, 8)), NamedSharding(mesh, spec))


# --- proof ---
out = main()
assert out.addressable_shards[0].data.shape == (8, 4)
