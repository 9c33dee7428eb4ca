"""The metrics are summed over only one of the two axes that split their input."""
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(4, 2), ("rows", "cols"))


@jax.shard_map(mesh=mesh, in_specs=P("rows", "cols"), out_specs=P(), check_vma=False)  # allow: JAX5
def metrics(block):  # allow: JAX5
    local = {"mass": block.sum(), "energy": (block**2).sum()}
    summed = jax.tree.map(partial(lax.psum, axis_name="rows"), local)  # allow: JAX5
    return summed  # expect: JAX5


def main():
    return metrics(jnp.ones((8, 8)))  # allow: JAX5


# --- proof ---
assert main()["mass"] == 32
