"""An axis is named in a group and again on its own."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("replica", "fsdp"))
BATCH = ("replica", "fsdp")


def activations(features="fsdp"):
    return NamedSharding(mesh, P(BATCH, features))  # expect: JAX5


def main():
    return jax.device_put(jnp.ones((16, 8)), activations())  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(Exception, match="duplicate"):
    main()
