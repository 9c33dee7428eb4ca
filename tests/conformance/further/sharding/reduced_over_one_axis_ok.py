"""The two axes are reduced one after the other."""
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(4, 2), ("rows", "cols"))


@jax.shard_map(mesh=mesh, in_specs=P("rows", "cols"), out_specs=P(), check_vma=False)
def metrics(block):
    local = {"mass": block.sum(), "energy": (block**2).sum()}
    summed = jax.tree.map(partial(lax.psum, axis_name="rows"), local)
    summed = {name: lax.psum(v, "cols") for name, v in summed.items()}
    return summed


def main():
    return metrics(jnp.ones((8, 8)))


# --- proof ---
assert main()["mass"] == 64
