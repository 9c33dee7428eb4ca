from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["weights", "receivers"],
    meta_fields=["size"],
)


@dataclass
class Graph:
    weights: jax.Array
    receivers: np.ndarray
    size: int


def ring(size, shift):
    receivers = np.roll(np.arange(size), shift)
    return Graph(weights=jnp.ones(size), receivers=receivers, size=len(receivers))
