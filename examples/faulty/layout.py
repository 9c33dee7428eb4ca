"""Data parallelism: the batch is split over the devices and the weights are replicated."""

import jax
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P


def make_mesh():
    return Mesh(jax.devices(), ("data",))


def split_batch(batch, mesh):
    return jax.device_put(batch, NamedSharding(mesh, P("batch")))


def replicate(tree, mesh):
    return jax.device_put(tree, NamedSharding(mesh, P()))
