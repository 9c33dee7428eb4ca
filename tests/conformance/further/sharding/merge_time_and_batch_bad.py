"""A reshape merges the split batch into the time axis before it."""
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("envs",))


class Rollout(NamedTuple):
    obs: jax.Array


def merge(x):
    return x.reshape(-1, x.shape[-1])  # expect: JAX5


@jax.jit  # allow: JAX5
def flatten(rollout):
    return Rollout(merge(rollout.obs))  # allow: JAX5


def main():
    obs = jax.device_put(jnp.ones((16, 64, 512)), NamedSharding(mesh, P(None, "envs", None)))
    return flatten(Rollout(obs))  # allow: JAX5


# --- proof ---
assert main().obs.addressable_shards[0].data.shape == (1024, 512)
