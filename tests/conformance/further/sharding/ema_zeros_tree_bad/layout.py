import jax
from jax.sharding import AxisType
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = jax.make_mesh((8,), ("fsdp",), (AxisType.Auto,))


def place(tree):
    return jax.device_put(tree, NamedSharding(mesh, P("fsdp")))
