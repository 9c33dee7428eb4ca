"""A config's default names an axis that the mesh lacks."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

import config


def main():
    layout = config.Layout()
    names, sizes = zip(*layout.shape)
    mesh = jax.make_mesh(sizes, names)
    spec = P(*layout.kernel)  # allow: JAX5
    return jax.device_put(jnp.ones((8, 8)), NamedSharding(mesh, spec))  # expect: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError, match="tensor"):
    main()
