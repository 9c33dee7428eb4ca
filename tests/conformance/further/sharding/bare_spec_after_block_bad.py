"""A constraint with a bare spec runs after the set_mesh block has ended."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.lax import with_sharding_constraint
from jax.sharding import Mesh, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("voxels",))


@jax.jit
def window(scan):
    return with_sharding_constraint(jnp.clip(scan, -100.0, 400.0), P("voxels"))  # expect: JAX5


def main():
    with jax.set_mesh(mesh):
        scan = jax.device_put(np.ones((64, 16), np.float32), P("voxels"))
    return window(scan)  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(RuntimeError, match="mesh"):
    main()
