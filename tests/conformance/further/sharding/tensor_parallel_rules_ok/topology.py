import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

AXIS_RULES = {"batch": "data", "model": None, "hidden": "tensor"}


def build_mesh(data=2, tensor=4):
    return Mesh(np.array(jax.devices()).reshape(data, tensor), ("data", "tensor"))


def named_sharding(mesh, spec):
    return NamedSharding(mesh, PartitionSpec(*(AXIS_RULES[name] for name in spec)))
