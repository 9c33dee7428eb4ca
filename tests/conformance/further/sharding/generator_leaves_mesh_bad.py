"""A lazy map runs after the mesh context has ended."""
import jax
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("d",))


@jax.jit
def double(x):
    return lax.with_sharding_constraint(2 * x, P("d"))  # expect: JAX5


def main():
    batches = [np.ones(8), np.ones(8)]
    with jax.set_mesh(mesh):
        results = map(double, batches)  # allow: JAX5
    return list(results)  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(RuntimeError, match="mesh"):
    main()
