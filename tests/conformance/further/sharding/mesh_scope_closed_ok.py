"""The jitted function is built outside the mesh's scope, and called inside a wrapper that sets it."""
import contextlib

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P


@contextlib.contextmanager
def all_devices():
    with jax.set_mesh(Mesh(np.array(jax.devices()), ("seq",))):
        yield


def activate(hidden):
    return jax.lax.with_sharding_constraint(jax.nn.gelu(hidden), P("seq", None))


def main():
    layer = jax.jit(activate)
    with all_devices():
        return layer(jnp.ones((32, 4)))


# --- proof ---
assert main().addressable_shards[0].data.shape == (4, 4)
