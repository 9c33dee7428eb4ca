import jax
from jax.sharding import NamedSharding, PartitionSpec as PS

KERNEL = PS(None, "model")  # allow: JAX5


def place_kernel(mesh, kernel):
    return jax.device_put(kernel, NamedSharding(mesh, KERNEL))  # expect: JAX5
