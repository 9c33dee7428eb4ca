"""A jitted function with a bare spec is built inside the mesh's scope and called after it."""
import contextlib

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, PartitionSpec as P


@contextlib.contextmanager
def all_devices():
    with jax.set_mesh(Mesh(np.array(jax.devices()), ("seq",))):  # allow: JAX5
        yield


def activate(hidden):
    return jax.lax.with_sharding_constraint(jax.nn.gelu(hidden), P("seq", None))  # expect: JAX5


def main():
    with all_devices():
        layer = jax.jit(activate)  # allow: JAX5
    return layer(jnp.ones((32, 4)))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(RuntimeError, match="mesh"):
    main()
