from dataclasses import dataclass

import jax
import numpy as np


@dataclass(frozen=True)
class Topology:
    shape: tuple = (2, 4)
    names: tuple = ("data", "tensor")

    def mesh(self):
        return jax.sharding.Mesh(np.reshape(jax.devices(), self.shape), self.names)
