"""The key is folded with the index of the model axis only, so data shards share it."""
import jax
import jax.numpy as jnp
import jax.random as jr
import numpy as np
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

from rng import per_shard

mesh = Mesh(np.array(jax.devices()).reshape(8, 1), ("data", "model"))


def drop(key, x):  # allow: JAX5|JAX2
    key = per_shard(key)  # allow: JAX5|JAX2
    return x * jr.bernoulli(key, 0.5, x.shape)  # expect: JAX5|JAX2


def main():
    run = jax.shard_map(drop, mesh=mesh, in_specs=(P(), P("data", "model")), out_specs=P("data", "model"))  # allow: JAX5|JAX2
    return jax.jit(run)(jr.key(0), jnp.ones((8, 64)))  # allow: JAX5|JAX2


# --- proof ---
assert len(np.unique(np.asarray(main()), axis=0)) == 1
