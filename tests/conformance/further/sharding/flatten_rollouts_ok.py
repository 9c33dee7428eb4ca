"""The rollouts are transposed first, so the split axis leads the merge."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as Spec

mesh = Mesh(np.array(jax.devices()), ("envs",))


@jax.jit
def to_transitions(rollout):
    steps, envs, features = rollout.shape
    rollout = jnp.transpose(rollout, (1, 0, 2))
    return rollout.reshape(steps * envs, features)


def main():
    by_env = NamedSharding(mesh, Spec(None, "envs", None))
    rollout = jax.device_put(jnp.ones((128, 64, 256)), by_env)
    return to_transitions(rollout)


# --- proof ---
shape = main().addressable_shards[0].data.shape
assert shape == (1024, 256)
