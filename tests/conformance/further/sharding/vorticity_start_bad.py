"""A placement helper is called under jit, where device_put on Auto axes does nothing."""
from functools import partial

import jax
import jax.numpy as jnp
from jax.experimental import mesh_utils
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(mesh_utils.create_device_mesh((8,)), axis_names=("slab",))
SLABS = NamedSharding(mesh, P("slab", None))


def distribute(field):
    return jax.device_put(field, SLABS)  # expect: JAX5


@partial(jax.jit, static_argnums=0)
def taylor_green(n, amplitude):  # allow: JAX5
    grid = jnp.linspace(0.0, 2 * jnp.pi, n, endpoint=False)
    omega = 2 * amplitude * jnp.cos(grid)[:, None] * jnp.cos(grid)[None, :]
    return distribute(omega)  # allow: JAX5


def main():
    omega = taylor_green(1024, 1.0)  # allow: JAX5
    enstrophy = 0.5 * jnp.mean(omega**2)
    return omega, enstrophy


# --- proof ---
omega, _ = main()
assert omega.addressable_shards[0].data.shape == (1024, 1024)
