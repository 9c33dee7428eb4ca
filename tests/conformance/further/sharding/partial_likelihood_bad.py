"""A log likelihood is summed over one of two split axes, and claimed to be replicated."""
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("sites", "years"))


def pooled(value, axis):
    return jax.lax.psum(value, axis)


@partial(  # allow: JAX5
    jax.shard_map, mesh=mesh, in_specs=(P(), P("sites", "years")), out_specs=P(), check_vma=False
)
def log_likelihood(mean, data):  # allow: JAX5
    local = -0.5 * jnp.sum((data - mean) ** 2)
    return jax.lax.psum(local, "sites")  # expect: JAX5


def main():
    return log_likelihood(jnp.zeros(()), jnp.ones((4, 8)))  # allow: JAX5


# --- proof ---
assert main() == -4.0
