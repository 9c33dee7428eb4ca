"""zeros(device=...) under jit is ignored on Auto axes."""
import jax
import jax.numpy as jnp
import numpy as np
from jax import sharding as shd


class Ocean:
    def __init__(self):
        self.mesh = shd.Mesh(np.array(jax.devices()), ("lat",))
        self.bands = shd.NamedSharding(self.mesh, shd.PartitionSpec("lat"))

    def at_rest(self):
        return jnp.zeros((1024, 2048), device=self.bands)  # expect: JAX5


@jax.jit
def warm(temperature):
    return temperature + 0.5


def main():
    ocean = Ocean()
    with jax.set_mesh(ocean.mesh):
        return warm(jax.jit(ocean.at_rest)())  # allow: JAX5


# --- proof ---
shape = main().addressable_shards[0].data.shape
assert shape == (1024, 2048)
