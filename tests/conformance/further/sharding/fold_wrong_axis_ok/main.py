"""The key is folded with the index over all axes."""
import jax
import jax.numpy as jnp
import jax.random as jr
import numpy as np
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

from rng import per_shard

mesh = Mesh(np.array(jax.devices()).reshape(8, 1), ("data", "model"))


def drop(key, x):
    key = per_shard(key, axis=mesh.axis_names)
    return x * jr.bernoulli(key, 0.5, x.shape)


def main():
    run = jax.shard_map(drop, mesh=mesh, in_specs=(P(), P("data", "model")), out_specs=P("data", "model"))
    return jax.jit(run)(jr.key(0), jnp.ones((8, 64)))


# --- proof ---
assert not (len(np.unique(np.asarray(main()), axis=0)) == 1)
