"""One dimension is split over two mesh axes and reduced over both."""
from functools import partial
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

AXES = ("replica", "data")
mesh = Mesh(np.array(jax.devices()).reshape(2, -1), AXES)


@jax.jit
@partial(jax.shard_map, mesh=mesh, in_specs=P(AXES), out_specs=P())
def global_sum(x):
    total = x.sum()
    for axis in AXES:
        total = lax.psum(total, axis)
    return total


result = global_sum(jnp.arange(16.0))


# --- proof ---
assert result == 120
