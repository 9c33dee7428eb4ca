"""Logical names are translated to mesh axes before any spec is built."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

RULES = {"batch": "data", "embed": None, "heads": "model"}


def named(mesh, *logical):
    return NamedSharding(mesh, P(*(RULES[name] for name in logical)))


def make_cache(devices, batch, heads, embed):
    mesh = Mesh(np.reshape(devices, (-1, 2)), ("data", "model"))
    create = jax.jit(lambda: jnp.zeros((batch, heads, embed)), out_shardings=named(mesh, "batch", "heads", "embed"))
    return create()


# --- proof ---
assert make_cache(jax.devices(), 4, 2, 3).addressable_shards[0].data.shape == (1, 1, 3)
