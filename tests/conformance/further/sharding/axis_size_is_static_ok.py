"""The size of a mesh axis is a Python int inside shard_map."""
import jax
from jax import lax
from jax.sharding import PartitionSpec as P


def ring_sum(block):
    size = lax.axis_size("ring")
    neighbours = [(i, (i + 1) % size) for i in range(size)]
    total = block
    for _ in range(lax.psum(1, "ring") - 1):
        block = lax.ppermute(block, "ring", neighbours)
        total = total + block
    return total


def all_reduce(mesh, x):
    return jax.shard_map(ring_sum, mesh=mesh, in_specs=P("ring"), out_specs=P("ring"))(x)


# --- proof ---
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
mesh = Mesh(np.array(jax.devices()[:4]), ("ring",))
assert all_reduce(mesh, jnp.arange(4.0)).tolist() == [6] * 4
