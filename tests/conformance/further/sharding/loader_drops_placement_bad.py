"""A loader calls device_put as a statement and yields the unplaced batch."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec


def batches(images, size, sharding):
    for start in range(0, len(images), size):
        batch = jnp.asarray(images[start : start + size])
        jax.device_put(batch, sharding)  # expect: JAX5
        yield batch


@jax.jit
def standardise(batch):
    return (batch - 0.5) / 0.25


def main():
    mesh = Mesh(np.array(jax.devices()), ("batch",))  # allow: JAX5
    sharding = NamedSharding(mesh, PartitionSpec("batch"))
    images = np.ones((64, 28, 28), np.float32)
    return [standardise(batch) for batch in batches(images, 32, sharding)]


# --- proof ---
assert len(main()[0].sharding.device_set) == 1
