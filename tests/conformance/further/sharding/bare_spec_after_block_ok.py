"""A user decorator sets the mesh around the call."""
import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.lax import with_sharding_constraint
from jax.sharding import Mesh, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("voxels",))


def on_mesh(fn):
    @functools.wraps(fn)
    def wrapped(*args):
        with jax.set_mesh(mesh):
            return fn(*args)

    return wrapped


@on_mesh
@jax.jit
def window(scan):
    return with_sharding_constraint(jnp.clip(scan, -100.0, 400.0), P("voxels"))


def main():
    with jax.set_mesh(mesh):
        scan = jax.device_put(np.ones((64, 16), np.float32), P("voxels"))
    return window(scan)


# --- proof ---
assert main().addressable_shards[0].data.shape == (8, 16)
