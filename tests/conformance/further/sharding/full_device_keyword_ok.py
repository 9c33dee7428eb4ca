"""The same helper is called eagerly."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P


class Canvas:
    def __init__(self):
        self.mesh = Mesh(np.array(jax.devices()), ("tiles",))

    @property
    def tiled(self):
        return NamedSharding(self.mesh, P("tiles"))

    def blank(self, level):
        return jnp.full((1024, 1024), level, device=self.tiled)


def main():
    canvas = Canvas()
    with jax.set_mesh(canvas.mesh):
        return jax.jit(jnp.tanh)(canvas.blank(0.5))


# --- proof ---
assert not (main().addressable_shards[0].data.shape == (1024, 1024))
