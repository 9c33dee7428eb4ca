"""One entry of the table names the mesh's axis through axis_names."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P


def main():
    mesh = Mesh(np.array(jax.devices()), ("data",))
    specs = {"weights": P(), "batch": P(mesh.axis_names)}
    values = {"weights": jnp.ones((512, 512)), "batch": jnp.ones((1024, 512))}
    placed = {name: jax.device_put(v, NamedSharding(mesh, specs[name])) for name, v in values.items()}
    return jax.jit(jnp.matmul)(placed["batch"], placed["weights"])


# --- proof ---
assert not (main().addressable_shards[0].data.shape == (1024, 512))
