import jax
from flax import struct


@struct.dataclass
class Cloud:
    positions: jax.Array
    key: jax.Array


def move(cloud, scale):
    key, subkey = jax.random.split(cloud.key)
    jitter = jax.random.normal(key, cloud.positions.shape)
    return cloud.replace(positions=cloud.positions + scale * jitter, key=subkey)


def resample(cloud, log_weights):
    key, subkey = jax.random.split(cloud.key)
    parents = jax.random.categorical(subkey, log_weights, shape=log_weights.shape)
    return cloud.replace(positions=cloud.positions[parents], key=key)
