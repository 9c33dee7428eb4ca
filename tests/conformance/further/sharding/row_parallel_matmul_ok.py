"""The sum over the split axis happens in a helper, with the axis name as a default."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("dp", "tp"))


def all_reduce(x, axis="tp"):
    return jax.lax.psum(x, axis)


def local_matmul(x, w):
    return all_reduce(x @ w)


row_parallel = jax.shard_map(
    local_matmul, mesh=mesh, in_specs=(P("dp", "tp"), P("tp", None)), out_specs=P("dp", None)
)


def main():
    return row_parallel(jnp.ones((4, 16)), jnp.ones((16, 3)))


# --- proof ---
assert (main() == 16).all()
