"""The optimiser's init is jitted over split weights under Explicit axes, which keep the split."""
import jax
import jax.numpy as jnp
import optax
from jax.sharding import AxisType, NamedSharding, PartitionSpec as P


def main():
    mesh = jax.make_mesh((8,), ("fsdp",), axis_types=(AxisType.Explicit,))
    optimizer = optax.adam(3e-4)
    with jax.set_mesh(mesh):
        rows = NamedSharding(mesh, P("fsdp", None))
        params = {"mlp": jax.device_put(jnp.ones((2048, 1024)), rows)}
        state = jax.jit(optimizer.init)(params)
    return params, state


# --- proof ---
shape = main()[1][0].mu["mlp"].addressable_shards[0].data.shape
assert shape == (256, 1024)
