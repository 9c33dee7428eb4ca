"""On Explicit axes the bare constraint is an assertion."""
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jax.sharding import AxisType
from jax.sharding import PartitionSpec as P

mesh = jax.make_mesh((8,), ("x",), axis_types=(AxisType.Explicit,))
by_rows = partial(lax.with_sharding_constraint, shardings=P("x", None))


@jax.jit
def kernel(points):
    gram = jnp.exp(-((points[:, None] - points[None, :]) ** 2))
    gram = jax.sharding.reshard(gram, P("x", None))
    by_rows(gram)
    return gram


def main():
    with jax.set_mesh(mesh):
        return kernel(jnp.linspace(0.0, 1.0, 1024))


# --- proof ---
assert not (main().addressable_shards[0].data.shape == (1024, 1024))
