"""A layout names "model", but the mesh from the config calls that axis "tensor"."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding, PartitionSpec as P

from topology import Topology


def main():
    mesh = Topology().mesh()
    spec = P(None, "model")  # allow: JAX5
    columns = NamedSharding(mesh, spec)  # expect: JAX5
    return jax.device_put(jnp.ones((16, 16)), columns)  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError, match="model"):
    main()
