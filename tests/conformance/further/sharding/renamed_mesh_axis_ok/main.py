""""model" is a logical name that a rule table maps onto the mesh's "tensor" axis."""
import jax.numpy as jnp

from partitioning import place_kernel
from topology import build_mesh


def main():
    return place_kernel(build_mesh(), jnp.ones((16, 32)))


# --- proof ---
assert main().addressable_shards[0].data.shape == (16, 8)
