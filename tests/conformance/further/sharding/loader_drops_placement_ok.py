"""The loader yields what device_put returns."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec


def batches(images, size, sharding):
    for start in range(0, len(images), size):
        batch = jnp.asarray(images[start : start + size])
        yield jax.device_put(batch, sharding)


@jax.jit
def standardise(batch):
    return (batch - 0.5) / 0.25


def main():
    mesh = Mesh(np.array(jax.devices()), ("batch",))
    sharding = NamedSharding(mesh, PartitionSpec("batch"))
    images = np.ones((64, 28, 28), np.float32)
    return [standardise(batch) for batch in batches(images, 32, sharding)]


# --- proof ---
assert [s.data.shape for s in main()[0].addressable_shards] == [(4, 28, 28)] * 8
