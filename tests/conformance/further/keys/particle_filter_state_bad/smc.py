import jax
from flax import struct


@struct.dataclass
class Cloud:
    positions: jax.Array
    key: jax.Array


def move(cloud, scale):
    key, subkey = jax.random.split(cloud.key)  # allow: JAX2
    jitter = jax.random.normal(subkey, cloud.positions.shape)  # allow: JAX2
    return cloud.replace(positions=cloud.positions + scale * jitter, key=subkey)  # expect: JAX2


def resample(cloud, log_weights):
    key, subkey = jax.random.split(cloud.key)  # allow: JAX2
    parents = jax.random.categorical(subkey, log_weights, shape=log_weights.shape)
    return cloud.replace(positions=cloud.positions[parents], key=key)
