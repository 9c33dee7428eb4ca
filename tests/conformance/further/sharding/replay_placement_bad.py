"""Each field of a replay buffer is placed in a loop, and the placed array is dropped."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as PS


@dataclass
class BufferConfig:
    capacity: int = 64
    obs_dim: int = 5


class ReplayBuffer:
    def __init__(self, cfg):
        self.fields = {
            "obs": jnp.zeros((cfg.capacity, cfg.obs_dim)),
            "reward": jnp.zeros((cfg.capacity,)),
        }

    def shard(self, mesh):
        layout = NamedSharding(mesh, PS("learner"))
        for column in self.fields.values():
            jax.device_put(column, layout)  # expect: JAX5
        return self


def main():
    mesh = Mesh(np.array(jax.devices()), ("learner",))  # allow: JAX5
    return ReplayBuffer(BufferConfig()).shard(mesh)


# --- proof ---
assert len(main().fields["obs"].sharding.device_set) == 1
