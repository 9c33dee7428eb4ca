"""A transpose puts the unsplit axis first."""
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("data",))


@jax.jit
def energies(frames):
    frames = frames.T
    return lax.map(lambda row: jnp.tanh(row) ** 2, frames)


def load():
    return jax.device_put(jnp.ones((1024, 1024)), NamedSharding(mesh, P("data", None)))


def main():
    return energies(load())


# --- proof ---
assert not ("all-gather" in energies.lower(load()).compile().as_text())
