import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

MESH = Mesh(np.array(jax.devices()), axis_names=("fsdp",))


def split_rows(array):
    return jax.device_put(array, NamedSharding(MESH, PartitionSpec("fsdp", None)))
