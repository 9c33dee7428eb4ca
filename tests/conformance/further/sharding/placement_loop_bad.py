"""A loader calls device_put on each field and keeps the originals."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("data",))  # allow: JAX5


def prefetch(batches, sharding):
    for batch in batches:
        for field in batch.values():
            jax.device_put(field, sharding)  # expect: JAX5
        yield batch


def main():
    batches = ({"tokens": jnp.full((16, 8), i), "mask": jnp.ones((16, 8))} for i in range(2))
    return [b["tokens"] * b["mask"] for b in prefetch(batches, NamedSharding(mesh, P("data")))]


# --- proof ---
count = len(main()[0].sharding.device_set)
assert count == 1
