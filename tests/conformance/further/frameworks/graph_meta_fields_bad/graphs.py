from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["weights"],
    meta_fields=["receivers", "size"],
)


@dataclass
class Graph:  # allow: JAX8
    weights: jax.Array
    receivers: np.ndarray  # allow: JAX8
    size: int


def ring(size, shift):
    receivers = np.roll(np.arange(size), shift)
    return Graph(weights=jnp.ones(size), receivers=receivers, size=len(receivers))  # expect: JAX8
