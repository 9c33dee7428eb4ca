from dataclasses import dataclass

import jax
import numpy as np
from jax.sharding import Mesh


@dataclass(frozen=True)
class Parallelism:
    data: int = 2
    tensor: int = 4


def build_mesh(plan):
    devices = np.array(jax.devices()).reshape(plan.data, plan.tensor)
    return Mesh(devices, ("data", "tensor"))
