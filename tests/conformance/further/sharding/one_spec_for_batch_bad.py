"""One rank-2 spec is applied to a batch whose labels have rank 1."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(4, 2), ("data", "fsdp"))


def main():
    batch = {"features": jnp.ones((32, 10)), "labels": jnp.zeros((32,), jnp.int32)}
    sharding = NamedSharding(mesh, P(("data", "fsdp"), None))  # allow: JAX5
    return jax.device_put(batch, sharding)  # expect: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError):
    main()
