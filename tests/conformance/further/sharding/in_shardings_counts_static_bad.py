"""in_shardings has an entry for a static argument."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("d",))
split = NamedSharding(mesh, P("d"))


def distance(a, order, b):
    return jnp.abs(a - b) ** order


fast = jax.jit(distance, static_argnums=1, in_shardings=(split,) * 3)  # allow: JAX5


def main():
    return fast(np.ones(8), 2, np.zeros(8))  # expect: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError):
    main()
