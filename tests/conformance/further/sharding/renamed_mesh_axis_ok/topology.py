import jax
from jax.experimental import mesh_utils

AXES = ("replica", "tensor")


def build_mesh():
    return jax.sharding.Mesh(mesh_utils.create_device_mesh((2, 4)), AXES)
