"""A context manager of the program's own sets the mesh for the bare spec."""
import contextlib

import jax
import jax.numpy as jnp
import numpy as np
from jax.lax import with_sharding_constraint
from jax.sharding import Mesh, PartitionSpec


@contextlib.contextmanager
def data_parallel():
    with jax.set_mesh(Mesh(np.array(jax.devices()), ("dp",))):
        yield


def denoise(w, x):
    h = with_sharding_constraint(jnp.tanh(x @ w), PartitionSpec("dp", None))
    return x - h


@jax.jit
def sample(w, x):
    return jax.lax.fori_loop(0, 4, lambda _, y: denoise(w, y), x)


def main():
    latent = np.random.default_rng(0).normal(size=(16, 4)).astype(np.float32)
    w = 0.1 * np.eye(4, dtype=np.float32)
    with data_parallel():
        return sample(w, latent)


# --- proof ---
assert main().addressable_shards[0].data.shape == (2, 4)
