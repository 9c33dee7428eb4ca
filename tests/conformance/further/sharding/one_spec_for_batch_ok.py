"""The spec has a single entry that names two axes, so it fits both ranks."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(4, 2), ("data", "fsdp"))


def main():
    batch = {"features": jnp.ones((32, 10)), "labels": jnp.zeros((32,), jnp.int32)}
    sharding = NamedSharding(mesh, P(("data", "fsdp")))
    return jax.device_put(batch, sharding)


# --- proof ---
assert main()["labels"].addressable_shards[0].data.shape == (4,)
