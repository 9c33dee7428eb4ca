"""The optimiser's init is jitted over split weights, and the moments come back whole."""
import jax
import jax.numpy as jnp
import optax
from jax.sharding import AxisType, NamedSharding, PartitionSpec as P


def main():
    mesh = jax.make_mesh((8,), ("fsdp",), axis_types=(AxisType.Auto,))
    optimizer = optax.adam(3e-4)
    with jax.set_mesh(mesh):
        rows = NamedSharding(mesh, P("fsdp", None))
        params = {"mlp": jax.device_put(jnp.ones((2048, 1024)), rows)}
        state = jax.jit(optimizer.init)(params)  # expect: JAX5
    return params, state  # allow: JAX5


# --- proof ---
shape = main()[1][0].mu["mlp"].addressable_shards[0].data.shape
assert shape == (2048, 1024)
