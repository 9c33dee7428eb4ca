"""The spec is cut to each leaf's rank."""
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
    layout = jax.tree.map(lambda a: NamedSharding(mesh, P(*("d", None)[: a.ndim])), state)
    return jax.device_put(state, layout)


# --- proof ---
out = main()
assert out.weights.addressable_shards[0].data.shape == (1, 4)
