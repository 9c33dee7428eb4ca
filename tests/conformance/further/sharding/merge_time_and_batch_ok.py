"""The axes are swapped first, so the split one leads."""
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
    x = jnp.swapaxes(x, 0, 1)
    return x.reshape(-1, x.shape[-1])


@jax.jit
def flatten(rollout):
    return Rollout(merge(rollout.obs))


def main():
    obs = jax.device_put(jnp.ones((16, 64, 512)), NamedSharding(mesh, P(None, "envs", None)))
    return flatten(Rollout(obs))


# --- proof ---
assert not (main().obs.addressable_shards[0].data.shape == (1024, 512))
