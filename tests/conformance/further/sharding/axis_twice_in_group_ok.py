"""The second entry is chosen only when the group lacks it."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("replica", "fsdp"))
BATCH = ("replica", "fsdp")


def activations(features="fsdp"):
    features = None if features in BATCH else features
    return NamedSharding(mesh, P(BATCH, features))


def main():
    return jax.device_put(jnp.ones((16, 8)), activations())


# --- proof ---
out = main()
assert out.addressable_shards[0].data.shape == (2, 8)
