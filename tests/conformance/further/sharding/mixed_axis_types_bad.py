"""out_sharding names the Auto axis of a mixed mesh."""
import jax
import jax.random as jr
from jax.sharding import AxisType
from jax.sharding import PartitionSpec as P

AXES = {"data": AxisType.Explicit, "model": AxisType.Auto}
mesh = jax.make_mesh((4, 2), tuple(AXES), axis_types=tuple(AXES.values()))


@jax.jit
def noise(key):
    return jr.normal(key, (8, 8), out_sharding=P(None, "model"))  # expect: JAX5


def main():
    with jax.set_mesh(mesh):
        return noise(jr.key(0))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError):
    main()
