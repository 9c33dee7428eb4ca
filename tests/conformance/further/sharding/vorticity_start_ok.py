"""The placement helper wraps a jitted call and itself runs eagerly."""
from functools import partial, wraps

import jax
import jax.numpy as jnp
from jax.experimental import mesh_utils
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(mesh_utils.create_device_mesh((8,)), axis_names=("slab",))
SLABS = NamedSharding(mesh, P("slab", None))


def distributed(fn):
    @wraps(fn)
    def wrapper(*args):
        return jax.device_put(fn(*args), SLABS)

    return wrapper


@distributed
@partial(jax.jit, static_argnums=0)
def taylor_green(n, amplitude):
    grid = jnp.linspace(0.0, 2 * jnp.pi, n, endpoint=False)
    return 2 * amplitude * jnp.cos(grid)[:, None] * jnp.cos(grid)[None, :]


def main():
    omega = taylor_green(64, 1.0)
    enstrophy = 0.5 * jnp.mean(omega**2)
    return omega, enstrophy


# --- proof ---
omega, _ = main()
assert omega.addressable_shards[0].data.shape == (8, 64)
