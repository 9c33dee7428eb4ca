"""The gradient of a replicated input is already summed over the shards."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("batch",))


def local_loss(weight, x):
    return jnp.sum(weight * x)


@jax.shard_map(mesh=mesh, in_specs=(P(), P("batch")), out_specs=P())
def gradient(weight, x):
    return jax.grad(local_loss)(weight, x)


slope = gradient(jnp.float32(1.0), jnp.arange(8.0))


# --- proof ---
assert [float(shard.data) for shard in slope.addressable_shards] == [28] * 8
