"""Rollouts split over environments are flattened with time leading, which gathers them."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as Spec

mesh = Mesh(np.array(jax.devices()), ("envs",))


@jax.jit  # allow: JAX5
def to_transitions(rollout):
    steps, envs, features = rollout.shape
    return rollout.reshape(steps * envs, features)  # expect: JAX5


def main():
    by_env = NamedSharding(mesh, Spec(None, "envs", None))
    rollout = jax.device_put(jnp.ones((128, 64, 256)), by_env)
    return to_transitions(rollout)  # allow: JAX5


# --- proof ---
shape = main().addressable_shards[0].data.shape
assert shape == (8192, 256)
