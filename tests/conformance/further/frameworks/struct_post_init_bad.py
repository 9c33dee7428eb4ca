"""A flax.struct dataclass fills in a field by assignment in __post_init__."""
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Camera:
    focal: float
    field_of_view: float = 0.0

    def __post_init__(self):
        self.field_of_view = 2 * jnp.arctan(0.5 / self.focal)  # expect: JAX8


def main():
    return Camera(0.5)  # allow: JAX8


# --- proof ---
import dataclasses

import pytest

with pytest.raises(dataclasses.FrozenInstanceError):
    main()
