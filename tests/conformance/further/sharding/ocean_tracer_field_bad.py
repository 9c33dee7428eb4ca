"""A fresh field with the shape of a split one is returned from jit without a constraint."""
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import AxisType, NamedSharding, PartitionSpec as P


class Ocean(NamedTuple):
    temperature: jax.Array
    salinity: jax.Array


@jax.jit  # allow: JAX5
def spin_up(celsius):
    salinity = jnp.full(celsius.shape, 35.0)  # expect: JAX5
    return Ocean(celsius + 273.15, salinity)  # allow: JAX5


def main():
    mesh = jax.make_mesh((8,), ("lat",), axis_types=(AxisType.Auto,))
    celsius = jax.device_put(np.ones((1024, 2048), np.float32), NamedSharding(mesh, P("lat")))
    return spin_up(celsius)  # allow: JAX5


# --- proof ---
ocean = main()
assert ocean.temperature.addressable_shards[0].data.shape == (128, 2048)
assert ocean.salinity.addressable_shards[0].data.shape == (1024, 2048)
