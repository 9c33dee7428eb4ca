"""One spec covers a record with a scalar step."""
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("d",))


class State(NamedTuple):
    weights: jax.Array
    step: jax.Array


def main():
    state = State(jnp.ones((8, 4)), jnp.zeros((), jnp.int32))
    layout = NamedSharding(mesh, P("d", None))  # allow: JAX5
    return jax.device_put(state, layout)  # expect: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError):
    main()
