""""model" is a logical name, which a table maps to the mesh's axis before it reaches a spec."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding, PartitionSpec as P

from topology import Topology

PHYSICAL = {"batch": "data", "model": "tensor"}


def main():
    mesh = Topology().mesh()
    logical = P(None, "model")
    spec = P(*(PHYSICAL.get(name) for name in logical))
    columns = NamedSharding(mesh, spec)
    return jax.device_put(jnp.ones((16, 16)), columns)


# --- proof ---
assert main().addressable_shards[0].data.shape == (16, 4)
