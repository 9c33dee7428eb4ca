"""The sum over the second axis happens in a helper, so the output is replicated."""
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("sites", "years"))


def pooled(value, axis):
    return jax.lax.psum(value, axis)


@partial(
    jax.shard_map, mesh=mesh, in_specs=(P(), P("sites", "years")), out_specs=P(), check_vma=False
)
def log_likelihood(mean, data):
    local = -0.5 * jnp.sum((data - mean) ** 2)
    local = pooled(local, "years")
    return jax.lax.psum(local, "sites")


def main():
    return log_likelihood(jnp.zeros(()), jnp.ones((4, 8)))


# --- proof ---
assert main() == -16.0
