"""Every spec over the mesh is empty."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P


def main():
    mesh = Mesh(np.array(jax.devices()), ("data",))  # expect: JAX5
    specs = {"weights": P(), "batch": P(None)}  # allow: JAX5
    values = {"weights": jnp.ones((512, 512)), "batch": jnp.ones((1024, 512))}
    placed = {name: jax.device_put(v, NamedSharding(mesh, specs[name])) for name, v in values.items()}  # allow: JAX5
    return jax.jit(jnp.matmul)(placed["batch"], placed["weights"])  # allow: JAX5


# --- proof ---
assert main().addressable_shards[0].data.shape == (1024, 512)
