"""The map is drained inside an ExitStack that sets the mesh."""
import contextlib

import jax
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("d",))


@jax.jit
def double(x):
    return lax.with_sharding_constraint(2 * x, P("d"))


def main():
    batches = [np.ones(8), np.ones(8)]
    results = map(double, batches)
    with contextlib.ExitStack() as stack:
        stack.enter_context(jax.set_mesh(mesh))
        return list(results)


# --- proof ---
out = main()
assert out[0].addressable_shards[0].data.shape == (1,)
