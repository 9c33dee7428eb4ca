import flax.linen as nn
import jax
from jax.sharding import NamedSharding, PartitionSpec as PS

KERNEL = PS(None, "model")
RULES = (("model", "tensor"), ("examples", "replica"))


def place_kernel(mesh, kernel):
    spec = nn.logical_to_mesh_axes(KERNEL, RULES)
    return jax.device_put(kernel, NamedSharding(mesh, spec))
