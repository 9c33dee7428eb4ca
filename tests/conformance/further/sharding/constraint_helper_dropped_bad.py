"""The result of a partial over with_sharding_constraint is dropped."""
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jax.sharding import AxisType
from jax.sharding import PartitionSpec as P

mesh = jax.make_mesh((8,), ("x",), axis_types=(AxisType.Auto,))
by_rows = partial(lax.with_sharding_constraint, shardings=P("x", None))


@jax.jit  # allow: JAX5
def kernel(points):
    gram = jnp.exp(-((points[:, None] - points[None, :]) ** 2))
    by_rows(gram)  # expect: JAX5
    return gram  # allow: JAX5


def main():
    with jax.set_mesh(mesh):
        return kernel(jnp.linspace(0.0, 1.0, 1024))  # allow: JAX5


# --- proof ---
assert main().addressable_shards[0].data.shape == (1024, 1024)
