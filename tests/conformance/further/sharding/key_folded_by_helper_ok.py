"""A helper folds each mesh coordinate into the replicated key."""
import functools
import jax
import jax.random as jr
from jax import lax
from jax.sharding import PartitionSpec as P


def local_key(key, axes):
    return functools.reduce(lambda k, axis: jr.fold_in(k, lax.axis_index(axis)), axes, key)


def sharded_noise(mesh, key):
    def draw(key):
        return jr.normal(local_key(key, mesh.axis_names), (1, 1))

    return jax.jit(jax.shard_map(draw, mesh=mesh, in_specs=P(), out_specs=P(*mesh.axis_names)))(key)


# --- proof ---
import numpy as np
from jax.sharding import Mesh
noise = sharded_noise(Mesh(np.array(jax.devices()).reshape(2, 4), ("x", "y")), jr.key(0))
assert np.unique(noise).size == 8
