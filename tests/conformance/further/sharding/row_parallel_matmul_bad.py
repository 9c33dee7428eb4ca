"""A row-parallel matmul sums over the wrong mesh axis and claims a replicated result."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("dp", "tp"))


def all_reduce(x, axis="dp"):
    return jax.lax.psum(x, axis)  # allow: JAX5


def local_matmul(x, w):  # allow: JAX5
    return all_reduce(x @ w)  # allow: JAX5


row_parallel = jax.shard_map(  # expect: JAX5
    local_matmul, mesh=mesh, in_specs=(P("dp", "tp"), P("tp", None)), out_specs=P("dp", None)
)


def main():
    return row_parallel(jnp.ones((4, 16)), jnp.ones((16, 3)))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError, match="replicat"):
    main()
